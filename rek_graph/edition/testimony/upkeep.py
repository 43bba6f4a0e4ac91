"""Storing the testimony anew: of whole books, or of the verses about a change."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import pyarrow as pa

from rek_graph.edition.spreading import spread
from rek_graph.edition.testimony.book import Base
from rek_graph.edition.testimony.dispute_storage import read_shared, weighed
from rek_graph.edition.testimony.record import attributed, testify
from rek_graph.edition.testimony.storage import join_citations, read_citations, verses_near
from rek_graph.edition.testimony.tables import Regrouped, read_tables
from rek_graph.edition.testimony.writing import has_disputes, pack_record, replace_disputes, replace_records
from rek_graph.edition.witness import Extent, Extents
from rek_graph.model.positions import STEP
from rek_graph.progress import track
from rek_graph.store.columns import Packed, tuples
from rek_graph.store.graph import MOST_NAMED, Transaction

VERSES_FOR_WORKERS = 700_000
"""Counted once for each witness that has them. Fewer are gone through before other processes would have started."""


def retestify(
    transaction: Transaction,
    books: Sequence[str],
    bases: Mapping[str, Base],
    extents: Extents,
    verses: Collection[int] | None,
    known: Mapping[str, Regrouped],
) -> None:
    """`bases` has those of the books that are loaded. With `verses`, nothing has changed but in and about those.

    The citations of the `known` books need not be read.
    """
    of_book: dict[str, dict[str, Extent]] = defaultdict(dict)
    for (witness, book), extent in extents.items():
        of_book[book][witness] = extent
    whole = list(books)
    shared = read_shared(transaction, books)
    weighing = shared or has_disputes(transaction, books)  # a dispute may just have lost one of its sources
    for book, base in bases.items() if verses and not weighing else ():
        changed = [verse for verse in verses or () if verse in base.reference]
        if len(changed) <= MOST_NAMED and 0 < len(near := verses_near(transaction, book, verses or ())) <= MOST_NAMED:
            whole.remove(book)
            start, stop = near[0], near[-1] + STEP
            own = read_citations(transaction, [book], None, start, stop).get(book, ())
            found = attributed(testify(base, own, of_book[book]), own)
            record = found._replace(marks=[mark for mark in found.marks if start <= mark.position < stop])
            replace_records(transaction, [pack_record(record)], range(start, stop))
    if not whole:
        return
    stated = read_citations(transaction, list(shared)) if shared else {}
    cited, disputes = weighed(transaction, stated, shared)
    records = [
        pack_record(attributed(testify(bases[book], cited[book], of_book[book]), stated[book]))
        for book in stated
        if book in bases
    ]
    plain = [base for book, base in bases.items() if book in whole and book not in stated]
    tables = (known[base.book][:2] if base.book in known else read_tables(transaction, base.book) for base in plain)
    jobs = (_Job(base, of_book[base.book], *own) for base, own in zip(plain, tables, strict=True))
    long = len(plain) > 1 and sum(len(base.reference) * len(of_book[base.book]) for base in plain) >= VERSES_FOR_WORKERS
    records += track(spread(_testified, jobs, long), "Gathering testimony", len(plain))
    replace_records(transaction, records, whole)
    replace_disputes(transaction, whole, disputes)


class _Job(NamedTuple):
    base: Base
    extents: Mapping[str, Extent]
    readings: pa.Table
    citations: pa.Table


def _testified(job: _Job) -> Packed:
    cited = join_citations(tuples(job.readings), tuples(job.citations)).get(job.base.book, ())
    return pack_record(attributed(testify(job.base, cited, job.extents), cited))
