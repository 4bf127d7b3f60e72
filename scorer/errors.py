"""The one error that users see."""

MOST_MESSAGE_CHARACTERS, MOST_DETAIL_CHARACTERS = 600, 200


def _shortened(text: str, most: int) -> str:
    """Cut out the middle, as the cause may stand before or after a value that is repeated."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


class InputError(Exception):
    """Something that the user can mend. Its message is one line that names the cause and the file.

    An error that can reach a page has a `code`, by which the page finds its translation, and the
    `details` that the translation needs.
    """

    def __init__(self, message: str, code: str = "bad_input", **details: str | float) -> None:
        super().__init__(_shortened(message, MOST_MESSAGE_CHARACTERS))
        self.code = code
        self.details = {
            name: _shortened(value, MOST_DETAIL_CHARACTERS) if isinstance(value, str) else value
            for name, value in details.items()
        }

    def to_dict(self) -> dict[str, object]:
        return {"error": str(self), "code": self.code, "details": self.details}
