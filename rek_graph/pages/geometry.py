"""Points on a page, and their written form."""

from collections.abc import Iterable
from typing import NamedTuple

from rek_graph.pages.page import Line, Page, Points

MAX_COORDINATE = 10_000_000


def parse_points(text: str | None) -> Points:
    """Points from `x,y x,y` or `x y x y`, rounded to pixels. Raises ValueError for anything else."""
    if not text:
        return ()
    numbers = text.replace(",", " ").split()
    try:
        values = list(map(int, numbers))
    except ValueError:
        values = [pixel(number.strip("()[]")) for number in numbers]
    if len(values) % 2 or (values and not -MAX_COORDINATE <= min(values) <= max(values) <= MAX_COORDINATE):
        raise ValueError(f"{text[:40]!r} is not a list of points")
    pairs = iter(values)
    # Some tools write `0,0 0,0` for a position that they do not know.
    return tuple(zip(pairs, pairs, strict=True)) if any(values) else ()


def pixel(number: str | None) -> int:
    """A coordinate or a size, which is 0 if it is not given. Raises ValueError if it is no number."""
    try:
        value = float(number or 0)
    except ValueError:
        value = float("nan")
    if not abs(value) <= MAX_COORDINATE:
        raise ValueError(f"{str(number)[:40]!r} is not a coordinate")
    return round(value)


def format_points(points: Points, separator: str = ",") -> str:
    """Points as `x,y x,y`."""
    return " ".join([f"{x}{separator}{y}" for x, y in points])


def stored_points(text: str) -> Points:
    """The reverse of `format_points`, in half the time that checking them would take."""
    numbers = map(int, text.replace(",", " ").split())
    return tuple(zip(numbers, numbers))  # noqa: B905


class Box(NamedTuple):
    """An upright rectangle, in pixels of the page. `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, points: Iterable[tuple[int, int]]) -> "Box":
        """The bounding box of at least one point."""
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        """The smallest box that holds these."""
        return cls.of(corner for box in boxes for corner in (box[:2], box[2:]))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def polygon(self) -> Points:
        """The corners, clockwise from the top left."""
        return (self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)

    def stacked(self, other: "Box") -> bool:
        """Whether most of the narrower of the two lies above, on or below the other."""
        return 2 * (min(self.right, other.right) - max(self.left, other.left)) > min(self.width, other.width)


def outline(points: Points) -> Points:
    """A polygon. Two points are taken as opposite corners."""
    return Box.of(points).polygon if len(points) == 2 else points


def same_shape(a: tuple[int, int], b: tuple[int, int]) -> bool:
    """Whether two images' widths and heights are in the same proportion, to 1%."""
    return abs(a[0] * b[1] - a[1] * b[0]) <= 0.01 * a[0] * b[1]


class Overlay(NamedTuple):
    """How one image lies on another: the shift of its top left corner, and its size, as fractions of the other's."""

    x: float = 0.0
    y: float = 0.0
    width: float = 1.0
    height: float = 1.0


class Move(NamedTuple):
    """Takes points from an image of one size to their places on another."""

    old: tuple[int, int]
    new: tuple[int, int]
    overlay: Overlay = Overlay()

    def points(self, points: Points) -> Points:
        (width, height), (left, top, across, down) = self.new, self.overlay
        across, down = across / (self.old[0] or width), down / (self.old[1] or height)
        return tuple(
            (
                min(max(round((left + x * across) * width), 0), width - 1),
                min(max(round((top + y * down) * height), 0), height - 1),
            )
            for x, y in points
        )

    def page(self, page: Page) -> Page:
        lines = (
            line._replace(baseline=self.points(line.baseline), polygon=self.points(line.polygon)) for line in page.lines
        )
        regions = (region._replace(polygon=self.points(region.polygon)) for region in page.regions)
        return page._replace(lines=tuple(lines), regions=tuple(regions), width=self.new[0], height=self.new[1])


def scale_page(page: Page, width: int, height: int) -> Page:
    """The page on an image of another size. A page of unknown size is taken to have this one."""
    return Move((page.width, page.height), (width, height)).page(page)


def outlined(line: Line, size: tuple[int, int]) -> Line:
    """The line with a polygon and a baseline that lie on the page, or with neither if it has no area."""

    def inside(points: Points) -> Points:
        moved = [(min(max(x, 0), size[0] - 1), min(max(y, 0), size[1] - 1)) for x, y in points]
        return tuple(point for at, point in enumerate(moved) if not at or point != moved[at - 1])

    polygon, baseline = inside(line.polygon), inside(line.baseline)
    xs, ys = {x for x, _ in polygon}, {y for _, y in polygon}
    if len(polygon) < 3 or len(xs) < 2 or len(ys) < 2:
        return line._replace(polygon=(), baseline=())
    if len(baseline) < 2:
        foot = (min(ys) + 3 * max(ys)) // 4
        baseline = (min(xs), foot), (max(xs), foot)
    return line._replace(polygon=polygon, baseline=baseline)
