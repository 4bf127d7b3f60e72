"""The one error that users see."""


class InputError(Exception):
    """Something that the user can mend. Its message is one line that names the cause and the file.

    An error that can reach a page has a `code`, by which the page finds its translation, and the
    `details` that the translation needs.
    """

    def __init__(self, message: str, code: str = "bad_input", **details: str | float) -> None:
        super().__init__(message)
        self.code, self.details = code, details

    def to_dict(self) -> dict[str, object]:
        return {"error": str(self), "code": self.code, "details": self.details}
