"""Weighing the sources in the graph."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rek_graph.edition.catalogue.reports import Report, read_reports
from rek_graph.edition.reference.storage import read_reference
from rek_graph.edition.review.decisions import Action, Topic
from rek_graph.edition.review.storage import decisions_in_force
from rek_graph.edition.sources import SourceKind, entry_key, source_named
from rek_graph.edition.testimony.changes import Cited
from rek_graph.edition.testimony.disputes import Dispute, weigh
from rek_graph.edition.witness import Extent
from rek_graph.store.graph import Reader

SharedExtents = Mapping[str, Mapping[str, Mapping[str, Extent | None]]]


def read_shared(reader: Reader, books: Sequence[str], sigla: Sequence[str] | None = None) -> SharedExtents:
    """By book and witness, the extents of the sources of each witness that several report. Pages are no rival."""
    if not reader.select("Collation", ["id"], book=list(books)):
        return {}
    reports: dict[tuple[str, str], list[Report]] = defaultdict(list)
    for report in read_reports(reader, sigla, books):
        if source_named(report.source).kind is not SourceKind.PAGES:
            reports[report.book, report.witness].append(report)
    shared: dict[str, dict[str, dict[str, Extent | None]]] = defaultdict(dict)
    for (book, witness), own in reports.items():
        if own[1:]:
            shared[book][witness] = {report.source: report.extent for report in own}
    return dict(shared)


def weighed(
    reader: Reader, cited: dict[str, list[Cited]], shared: SharedExtents
) -> tuple[dict[str, list[Cited]], list[Dispute]]:
    """Each book's citations as the rule takes them, and the disputes among them."""
    cited, disputes = dict(cited), list[Dispute]()
    for book in sorted(shared.keys() & cited):
        cited[book], own = weigh(read_reference(reader, book), cited[book], shared[book], _accepted(reader, book))
        disputes += own
    return cited, disputes


def _accepted(reader: Reader, book: str) -> set[str]:
    """The ids of the entries that a person has accepted."""
    decisions = decisions_in_force(reader, Topic.ENTRY, [book])
    accepted = {(one.verse, one.about) for one in decisions if one.action is Action.ACCEPT}
    lemmas = reader.select("Lemma", ["id", "verse", "source", "printed"], verse={verse for verse, _ in accepted})
    return {name for name, verse, source, printed in lemmas if (verse, entry_key(source, printed)) in accepted}
