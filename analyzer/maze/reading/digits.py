"""The digits of one row."""

import re

ALL_HEX = re.compile("[0-9A-Fa-f]+")
HEX = "0123456789ABCDEFabcdef"
SEPARATORS = ' \t\xa0,;"'
# Tables for `str.translate`.
WITHOUT_HEX = dict.fromkeys(map(ord, HEX))
WITHOUT_SEPARATORS = dict.fromkeys(map(ord, SEPARATORS))


def row_digits(text: str) -> str | None:
    """The digits of a row: all in one run, or each apart from the next."""
    if ALL_HEX.fullmatch(text):
        return text
    digits = text.translate(WITHOUT_SEPARATORS)
    if ALL_HEX.fullmatch(digits) and not re.search("[0-9A-Fa-f]{2}", text):
        return digits
    return None
