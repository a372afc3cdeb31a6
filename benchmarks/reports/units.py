"""The one place where units are converted: times to `ms`, sizes to `B`, rates to `1/s`."""

from typing import NamedTuple

TIME, SIZE, RATE, BANDWIDTH = "ms", "B", "1/s", "B/s"

HIGHER_IS_BETTER = {TIME: False, SIZE: False, RATE: True, BANDWIDTH: True}


class Conversion(NamedTuple):
    unit: str
    factor: float


_TIMES = {
    "ns nsec nanoseconds": 1e-6,
    "us \N{MICRO SIGN}s \N{GREEK SMALL LETTER MU}s usec microseconds": 1e-3,
    "ms msec milliseconds": 1,
    "s sec seconds": 1e3,
    "min minutes": 6e4,
}
# Sizes keep their letter case, because `Mb` is not `MB`.
_SIZES = {
    "B bytes": 1,
    "kB KB": 1e3,
    "MB": 1e6,
    "GB": 1e9,
    "KiB": 2**10,
    "MiB": 2**20,
    "GiB": 2**30,
}
_RATES = {"1/s hz fps items/s inferences/s": 1}

_CONVERSIONS = {
    spelling + suffix: Conversion(unit, factor)
    for unit, factors, suffix in (
        (TIME, _TIMES, ""),
        (SIZE, _SIZES, ""),
        (BANDWIDTH, _SIZES, "/s"),
        (RATE, _RATES, ""),
    )
    for spellings, factor in factors.items()
    for spelling in spellings.split()
}


def conversion(unit: str) -> Conversion:
    """The unit that `unit` is stored in, and the factor to it. An unknown one stays as it is."""
    unit = unit.strip()
    return _CONVERSIONS.get(unit) or _CONVERSIONS.get(unit.lower()) or Conversion(unit, 1)
