"""What can be drawn."""

from . import _native


class _Drawn:
    """Draws itself, in a notebook too."""

    __slots__ = ()

    def _picture(self) -> _native.Picture:
        raise NotImplementedError

    def svg(self) -> str:
        """An SVG, in which the piece moves along its route if it has one."""
        return self._picture().svg()

    def png(self) -> bytes:
        """A still picture, as the bytes of a PNG file."""
        return self._picture().png()

    def _repr_svg_(self) -> str:
        return self.svg()
