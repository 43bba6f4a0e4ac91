"""Storing many nearly equal things once. `static/site.js` unpacks them."""

import json
import re
from collections.abc import Hashable, Iterable
from typing import Any

from markupsafe import Markup

_ENDS_A_SCRIPT = re.compile("<(?=/script|!--)", re.IGNORECASE)


class Pieces(dict[Any, int]):
    """Numbers each piece when it first comes, so that what differs little from the first is a few runs of numbers."""

    @classmethod
    def of(cls, pieces: Iterable[Hashable]) -> "Pieces":
        """With these as the first."""
        return cls((piece, number) for number, piece in enumerate(pieces))

    def packed(self, pieces: Iterable[Hashable]) -> list[int]:
        """The pieces' numbers, run-length encoded: 7, -2 stands for 7, 8, 9."""
        runs, last = list[int](), -2
        for piece in pieces:
            if (number := self.setdefault(piece, len(self))) != last + 1:
                runs.append(number)
            elif runs[-1] < 0:
                runs[-1] -= 1
            else:
                runs.append(-1)
            last = number
        return runs

    def packed_lines(self, html: str) -> list[int]:
        """The same for what a template gave."""
        return self.packed(filter(None, map(str.strip, str.split(html, "\n"))))


def as_script(value: object) -> Markup:
    """JSON that can stand in a `script` element. Jinja's own would take six bytes for each Hebrew letter."""
    return Markup(_ENDS_A_SCRIPT.sub(r"\\u003c", json.dumps(value, ensure_ascii=False, separators=(",", ":"))))
