"""The errors that users see."""

from bot.locales import Text


class UserError(Exception):
    """What was wrong and what to do, in words for the user.

    `UserError("No league is called {name}.", name=name)` takes the same arguments as `Text`.
    """

    def __init__(self, message: str | Text, /, **values: object) -> None:
        self.text = message if isinstance(message, Text) else Text(message, **values)
        super().__init__(self.text)


class NotAllowed(UserError):
    """The person lacks the right to do what they asked for."""


def excerpt(text: str, length: int = 60) -> str:
    """A user's text, short enough to quote back."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"
