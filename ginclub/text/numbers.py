"""Numbers, as a player reads them."""

from django.utils.formats import number_format


def signed(number: float, decimals: int = 0) -> str:
    """+5, −5 or 0, with a true minus sign."""
    sign = "+" if number > 0 else "−" if number else ""
    return sign + number_format(abs(number), decimals)
