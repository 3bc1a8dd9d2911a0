"""The exception type whose messages are shown to users."""


class InputError(ValueError):
    """Invalid user input. The message names the cause and, where possible, the remedy."""
