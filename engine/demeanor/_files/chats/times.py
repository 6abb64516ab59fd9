"""Times as chat programs spell them."""

import re
from contextlib import suppress
from datetime import UTC, datetime

_EARLIEST, _LATEST = 1e8, 1e10  # 1973 and 2286; anything else is a placeholder, or in another unit
_UNITS_IN_A_SECOND = (1, 10**3, 10**6, 10**9)
_SPELLINGS = ("%B%d,%Y%I:%M%p", "%Y-%m-%d@%Hh%Mm%Ss")  # SillyTavern's, without their spaces
_SPACES_AND_MILLISECONDS = re.compile(r"(?<=s)\s?\d{1,3}ms$|\s")


def seconds(value: object) -> float | None:
    """Since the epoch, or None for what is not a time. A time without a zone is taken as UTC."""
    if isinstance(value, str):
        value = _parsed(value.strip()) if len(value) < 100 else None
    if isinstance(value, int | float):
        for units in _UNITS_IN_A_SECOND:
            if _EARLIEST * units <= value < _LATEST * units:
                return value / units
    return None


def _parsed(text: str) -> float | None:
    with suppress(ValueError):
        return float(text)
    with suppress(ValueError):
        return _timestamp(datetime.fromisoformat(text))
    for spelling in _SPELLINGS:
        with suppress(ValueError):
            return _timestamp(datetime.strptime(_SPACES_AND_MILLISECONDS.sub("", text), spelling))
    return None


def _timestamp(time: datetime) -> float:
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
