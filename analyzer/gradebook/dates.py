"""Reading a deadline. One that has no zone is in local time."""

import re
from contextlib import suppress
from datetime import datetime

from dateutil import parser

FORM = "write it as 2026-12-21T23:42, with a zone such as +01:00 if it is not local time"


def instant_of(text: str) -> datetime:
    """Return it with its zone. Raises ValueError, with what is wrong."""
    if re.match(r"\d{4}-?\d\d-?\d\d", text):
        with suppress(ValueError, OverflowError):
            found = parser.isoparse(re.sub(r" ?UTC$", "Z", text))
            return found if found.tzinfo else found.astimezone()
    readings = _as_a_sheet_spells_it(text)
    if len(readings) != 1:
        raise ValueError(f"{text[:40]} " + ("can be read as two dates" if readings
                                            else "is no whole date"))
    return readings.pop()


def _as_a_sheet_spells_it(text: str) -> set[datetime]:
    """Return each reading of a date such as 21/12/2026 23:42. It has none if a part is missing."""
    if not re.search(r"\b\d{4}\b", text) or re.search(r":\d\d ?(?![AaPp][Mm]$)[A-Za-z+-]", text):
        return set()  # the library would guess the century, or the sense of a zone
    readings = set()
    for is_day_first in {False, not text[:4].isdigit()}:
        with suppress(ValueError, OverflowError):
            one, other = (parser.parse(text[:80], dayfirst=is_day_first, default=default)
                          for default in (datetime(2000, 1, 1), datetime(2004, 3, 3)))
            if one == other:
                readings.add(one.astimezone())
    return readings
