"""What the values of a grid mean, as the library reads it."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from ._arguments import real, shown
from ._errors import Error

Legend: TypeAlias = str | Mapping[str, str | float | Sequence[str | float]]


def to_legend(legend: Legend | None) -> str | None:
    """Write a legend as the flag `--legend` has it."""
    if not legend:
        return None
    if isinstance(legend, str):
        return legend
    entries = [
        f"{key}={value}"
        for key, values in dict(legend).items()
        for value in (
            values if isinstance(values, Sequence) and not isinstance(values, str) else [values]
        )
    ]
    if any("," in entry for entry in entries):
        raise Error("a value in the legend holds a comma", help="give several values as a list")
    return ",".join(entries) or None


def to_weights(weight: Mapping[Any, float] | None) -> list[tuple[str, float]]:
    """Take the weights of single values."""
    if not isinstance(weight, Mapping | None):
        raise TypeError(
            f"weight must map values to weights, such as {{'~': 3}}, not {shown(weight)}"
        )
    return [(str(value), real("a weight", number)) for value, number in (weight or {}).items()]
