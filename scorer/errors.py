"""The one error that users see."""


class InputError(Exception):
    """Something that the user can mend. Its message is one line that names the cause and the file."""
