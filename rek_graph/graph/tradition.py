"""The tradition as a whole in the graph: which witnesses have which readings, and where each is known."""

from collections.abc import Collection, Iterable

from rek_graph.errors import RekError
from rek_graph.graph.engine import Reader
from rek_graph.graph.text import require_text
from rek_graph.model.passage import Passage
from rek_graph.model.positions import verse_id


def require_witnesses(reader: Reader, sigla: Collection[str]) -> None:
    """Refuse a siglum that the graph does not know."""
    known = {name for (name,) in reader.select("Witness", ["id"], id=list(sigla))} if sigla else set()
    if unknown := [name for name in sigla if name not in known]:
        raise RekError(f"unknown witness {', '.join(unknown)}; `rek query variants-by-witness` lists those cited")


def require_passages(reader: Reader, passages: Iterable[Passage]) -> None:
    """Refuse a passage of which no verse is loaded. One with no book is the whole Bible."""
    for passage in (passage for passage in passages if passage.book):
        require_text(reader, [passage.book])
        if not any(passage.holds(at) for (at,) in reader.select("Verse", ["position"], book=passage.book)):
            raise RekError(f"there is no {verse_id(passage.start).removesuffix('.0')} in the reference text")
