"""A picture that a notebook shows."""

import os
from dataclasses import dataclass, field

from . import _native


@dataclass(frozen=True)
class Plot:
    """A picture in SVG. A notebook shows it when it ends a cell."""

    svg: str = field(repr=False)

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the picture, whole or not at all. Only `force` replaces a read-only file."""
        _native.write(path, self.svg.encode(), force)

    def _repr_svg_(self) -> str:
        return self.svg
