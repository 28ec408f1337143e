"""Where the overhead window lies along a map's width or its height."""

_FAR = 1 << 29


class Axis:
    """Measures in characters. A cell takes `pitch` of them, and its wall too if that is over 1."""

    def __init__(self, cells: int, pitch: int, room: int) -> None:
        self._cells, self._whole = cells, cells * pitch + (pitch > 1)
        self.pitch = pitch
        self.span = min(self._whole, room - (room - 1) % pitch)
        self.first = 0
        self.origin = 0  # plus `pitch` times a cell's number, this gives its place in the window
        self.near = range(0)  # the cells, from 0, that are in the window or reach into it
        self.low = self.high = 0  # a focus from the one up to the other needs no scrolling

    def follow(self, focus: int) -> range:
        """Stay put until the focus nears the window's edge, then put it in the middle.

        Returns the cells that need no redrawing.
        """
        before, was = self.near, self.first
        if self.low <= focus < self.high:
            return before
        pitch, span, last = self.pitch, self.span, self._whole - self.span
        half, margin = (pitch + 1) // 2, span // 5
        if not margin <= focus * pitch - half - self.first < span - margin:
            first = focus * pitch - half - span // 2
            self.first = max(0, min(first - first % pitch, last))
        first = self.first
        self.origin = origin = -half - first
        self.near = range(max(first // pitch - 1, 0), min((first + span) // pitch + 1, self._cells))
        self.low = -((origin - margin) // pitch) if first else -_FAR
        self.high = -((origin + margin - span) // pitch) if first < last else _FAR
        if first == was:
            return before
        return before[1:-1] if pitch > 1 else before[2:-2]  # a tile shows the blocks around it
