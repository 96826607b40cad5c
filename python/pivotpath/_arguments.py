"""Checks of plain arguments, so that a wrong one is named and no number overflows."""

import math
import numbers
import reprlib
from decimal import Decimal

from ._errors import Error


def shown(value: object) -> str:
    """As much of a value as belongs in a message."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return "a number of too many digits"


def whole(name: str, value: object, least: int = 0, most: int = 2**64 - 1) -> int:
    """Take an integer of any type."""
    if not isinstance(value, int | numbers.Integral):
        raise TypeError(f"{name} must be an integer, not {shown(value)}")
    if not least <= int(value) <= most:
        raise Error(f"{name} is {shown(int(value))}, but must be from {least} to {most}")
    return int(value)


def real(name: str, value: object) -> float:
    """Take a number of any type."""
    if not isinstance(value, numbers.Real | Decimal):
        raise TypeError(f"{name} must be a number, not {shown(value)}")
    try:
        return float(value)
    except OverflowError:
        raise Error(f"{name} is too large") from None


def text(name: str, value: object) -> str:
    """Take a string."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {shown(value)}")
    return value


def cost(name: str, value: object) -> float:
    """Take a cost, which the library rounds to nine decimal places."""
    number = real(name, value)
    if not 0 <= number < 2**64:
        raise Error(f"{name} is {number:g}, but a cost is finite and not negative")
    return abs(number)


def bound(value: object) -> float | None:
    """Take the cost `within` which to look. Infinity is no bound."""
    return None if value is None or value == math.inf else cost("within", value)
