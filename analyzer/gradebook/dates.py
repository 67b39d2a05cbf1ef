"""Reading a deadline. A date that has no time zone is in local time."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from itertools import product

FORM = ("Write the date as 2026-12-21T23:42. If it is not in local time, add a time zone, as in "
        "2026-12-21T23:42+01:00.")

# ISO 8601, what spreadsheets make of it, and the forms that git prints. Punctuation is taken out
# of the text first. A day that fits two of these with different meanings is refused.
_DAYS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y",
         "%a %d %b %Y", "%A %d %B %Y", "%A %B %d %Y")
_TIMES = ("", " %H:%M", " %H:%M:%S", " %Hh%M", " %I:%M %p", " %I:%M:%S %p")
_FORMATS = [*map("".join, product(_DAYS, _TIMES)), "%a %b %d %H:%M:%S %Y"]
_COMPACT_ISO = re.compile(r"(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)(\d\d)?(.*))?")
# A zone follows a time, so the end of 2026-12-21 is none.
_WITH_ZONE = re.compile(r"(?i)(.*\d[:h]\d\d.*?) ?(?=[ZUG+-])(?:Z|UTC|GMT)?"
                        r"(?: ?([+-])(\d\d?)(?::?([0-5]\d))?)?")


def instant_of(text: str) -> datetime:
    """Return the instant, with its zone. Raises ValueError with a sentence on what is wrong."""
    # Anything else may be a token in the wrong place, which must not be repeated.
    is_safe = re.fullmatch(r"(?=.*[-/.: ]|\d+$)(?!.*\w{10})\d[\w\s:/.,+-]{0,39}", text)
    subject = f"The date {text}" if is_safe else "The date"
    local, zone = _split_zone(_with_separators(" ".join(text.split())))
    readings = _readings(local)
    if not readings:
        raise ValueError(f"{subject} cannot be read.")
    if len(readings) > 1:
        raise ValueError(f"{subject} can be read as two different days.")
    found = readings.pop()
    if zone is not None:
        return found.replace(tzinfo=zone)
    if found.timestamp() != found.replace(fold=1).timestamp():
        raise ValueError(f"{subject} is in the hour in which the clocks change.")
    return found.astimezone()


def _with_separators(text: str) -> str:
    """Return 20261221T2342 as 2026-12-21T23:42:00, and any other text as it is."""
    if not (found := _COMPACT_ISO.fullmatch(text)):
        return text
    year, month, day, hour, minute, second, zone = found.groups("")
    return f"{year}-{month}-{day}T{hour or '00'}:{minute or '00'}:{second or '00'}{zone}"


def _split_zone(text: str) -> tuple[str, timezone | None]:
    """Return the text without its zone, and the zone. UTC+1 is one hour ahead of UTC."""
    found = _WITH_ZONE.fullmatch(text)
    if not found or int(found[3] or 0) > 14:
        return text, None
    offset = timedelta(hours=int(found[3] or 0), minutes=int(found[4] or 0))
    return found[1], timezone(-offset if found[2] == "-" else offset)


def _readings(text: str) -> set[datetime]:
    """Return each meaning that a date without a zone can have."""
    text = re.sub(r"(?<=:\d\d:\d\d)[.,]\d+", "", text)  # git has no parts of a second
    text = " ".join(re.sub(r"(?<=\d)[Tt](?=\d)|[-/.,]", " ", text).split())
    readings = set()
    for form in _FORMATS:
        with suppress(ValueError):
            readings.add(datetime.strptime(text, form))
    return {each for each in readings if 1970 < each.year < 3000}
