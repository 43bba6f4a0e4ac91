"""Points on a page, and their written form."""

from collections.abc import Iterable

from rek_graph.model.page import Box, Page, Points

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


def rectangle(left: int, top: int, right: int, bottom: int) -> Points:
    """The corners of a box."""
    return (left, top), (right, top), (right, bottom), (left, bottom)


def bounds(points: Iterable[tuple[int, int]]) -> Box:
    """The left, top, right and bottom of at least one point."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def outline(points: Points) -> Points:
    """A polygon. Two points are taken as opposite corners."""
    return rectangle(*bounds(points)) if len(points) == 2 else points


def scale_points(points: Points, across: float, down: float) -> Points:
    """The same points on an image that is so many times as wide and as high."""
    return tuple((round(x * across), round(y * down)) for x, y in points)


def scale_page(page: Page, width: int, height: int) -> Page:
    """The page on an image of another size. A page of unknown size is taken to have this one."""
    across, down = width / (page.width or width), height / (page.height or height)
    lines = tuple(
        line._replace(
            baseline=scale_points(line.baseline, across, down), polygon=scale_points(line.polygon, across, down)
        )
        for line in page.lines
    )
    regions = tuple(region._replace(polygon=scale_points(region.polygon, across, down)) for region in page.regions)
    return page._replace(lines=lines, regions=regions, width=width, height=height)
