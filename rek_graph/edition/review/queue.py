"""Gathering the review queue from the problems, lines and decisions in the graph."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rek_graph.edition.readings.lemmas import Problem, Trouble, entry_of
from rek_graph.edition.readings.storage import read_problems
from rek_graph.edition.reference.storage import read_reference, read_references
from rek_graph.edition.review.decisions import Decision, Standing, by_key
from rek_graph.edition.review.items import CLASH, OUTDATED, Item
from rek_graph.edition.review.topics import Rules, Target
from rek_graph.model.passage import Passage
from rek_graph.model.positions import STEP, book_of, position_of, token_id, verse_id, verse_of
from rek_graph.model.text import text_between
from rek_graph.store.graph import Reader


def apparatus_items(reader: Reader, passage: Passage | None) -> list[Item]:
    """One item for each entry or reference word that needs a person, with the most at stake first."""
    problems: dict[str, list[Problem]] = defaultdict(list)
    for problem in read_problems(reader, passage and [passage.book]):
        within = passage is None or passage.holds(problem.start) or problem.start < passage.start < problem.stop
        if within and (not problem.repaired or problem.lemma in problems):
            problems[token_id(problem.start) if problem.trouble is Trouble.REFERENCE else problem.lemma].append(problem)
    books = {book_of(found[0].start) for found in problems.values()}
    in_doubt = {book_of(found[0].start) for found in problems.values() if found[0].trouble is Trouble.REFERENCE}
    references = read_references(reader, in_doubt)
    entries = {name: rest for name, *rest in reader.traverse("entries-with-problems", books=sorted(books))}
    items, stake = [], _stakes(reader, problems)
    for name, found in sorted(problems.items(), key=lambda item: -stake[item[0]]):
        worst = found[0]
        text, file, line = entries.get(worst.lemma, ("", "", 0))
        if worst.trouble is Trouble.REFERENCE:
            text = text_between(references[book_of(worst.start)], worst.start, worst.start + 1)
        message = "; ".join(dict.fromkeys(problem.message for problem in found))
        suggestion = next((problem.suggestion for problem in found if problem.suggestion and not problem.repaired), "")
        source = f"{file}:{line}" if file else ""
        kind, verse = worst.trouble.value, verse_id(worst.start)
        items.append(Item(name, kind, worst.blocking, verse, source, text, message, suggestion))
    return items


def words_around(reader: Reader, item: str) -> list[str]:
    """The words of an entry's verses, or of a reference word's verse."""
    first = verse_of(position_of(item.partition("#")[0]))
    last = max((verse for (verse,) in reader.select("Lemma", ["last_verse"], id=item)), default=first)
    return text_between(read_reference(reader, book_of(first)), first, last + STEP).split()


def _stakes(reader: Reader, items: Mapping[str, Sequence[Problem]]) -> dict[str, int]:
    """How much hangs on each item: its doubtful words, once for each witness. A reference word concerns them all."""
    books = sorted({book_of(problems[0].start) for problems in items.values()})
    collated: dict[str, int] = dict(map(tuple, reader.traverse("count-collated")))
    doubtful: Counter[str] = Counter()
    for reading, words, witnesses in reader.traverse("readings-in-doubt", books=books):
        doubtful[entry_of(reading)] += witnesses * (words.count(" ") + 1)
    return {
        name: max(1, collated.get(book_of(worst.start), 0) if worst.trouble is Trouble.REFERENCE else doubtful[name])
        for name, (worst, *_) in items.items()
    }


def unapplied_items(rules: Rules, found: Sequence[tuple[Decision, Target]]) -> Iterator[Item]:
    """One item for each of these decisions that is outdated or clashes. Its `source` is what it is about."""
    clashing = by_key(decision for decision, _ in found if decision.standing is Standing.CLASHING)
    for decision, target in found:
        if decision.standing is Standing.CLASHING:
            rivals = [*(one for one in clashing[decision.key] if _are_rivals(one, decision)), *target.rivals]
            others, again = "; ".join(one.summary for one in rivals), "" if target.rivals else ", or decide it again"
            kind, message = CLASH, f"{decision.summary}, clashes with {others}; undo one{again}"
        elif decision.standing is Standing.OUTDATED:
            why = "what it built on was undone" if target.fits else target.why or f"this {rules.noun} has changed"
            kind, message = OUTDATED, f"{why}, so the decision to {decision.action} it is not applied; undo it"
        else:
            continue
        verse = verse_id(decision.verse) if rules.on_books else ""
        source = "".join(target.items[:1] if target.nodes else ()) if verse else f"{decision.scope}/{decision.subject}"
        about = target.about or decision.about
        yield Item(f"decision-{decision.id}", kind, True, verse, source, about, message, decision.value)


def _are_rivals(one: Decision, other: Decision) -> bool:
    return one != other and one.identity not in other.follows and other.identity not in one.follows
