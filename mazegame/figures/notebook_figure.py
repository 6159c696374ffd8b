"""A figure that a notebook can show, though pyplot has never heard of it."""

from io import BytesIO

import matplotlib.figure


class Figure(matplotlib.figure.Figure):
    def _repr_png_(self) -> bytes:
        self.savefig(file := BytesIO(), format="png")
        return file.getvalue()
