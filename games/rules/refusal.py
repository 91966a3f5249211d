"""How the rules say no."""


class Refusal(Exception):
    """A broken rule, as a code and its particulars. `games.wording` puts it into words."""

    def __init__(self, code: str, **details: int | str) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details


def excerpt(value: object) -> str:
    """Enough of a bad value to recognise it, and safe to print."""
    if isinstance(value, list | dict):
        return "[…]"
    return "".join(letter if letter.isprintable() else "?" for letter in str(value)[:24])
