"""Writing the site: for each chapter the reading view, the edition and the witnesses' texts, and three pages more."""

import shutil
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader

from rek_graph.edition.readings.lemmas import Hand
from rek_graph.model.positions import chapter_and_verse, token_id, verse_id
from rek_graph.pages.witness_texts import read_texts
from rek_graph.publish.critical import wording
from rek_graph.publish.critical.model import FONTS, CriticalEdition, EditedVerse
from rek_graph.publish.html import typography
from rek_graph.publish.site.contents import search_index, witness_texts
from rek_graph.publish.site.packing import Pieces, as_script
from rek_graph.store.graph import Reader
from rek_graph.study.chapters import Chapter, Contents, read_contents, read_remarks
from rek_graph.study.dossiers import Dossier, read_dossiers, read_variation

_ASSETS = (Path(typography.__file__).parent / "static", Path(__file__).parent / "static", FONTS)


def write_site(reader: Reader, edition: CriticalEdition, folder: Path, one_hand: bool = False) -> None:
    """Fill an empty folder. No file is named after anything that a user typed."""
    passage, asked = edition.passage, edition.chosen.selection
    either_hand = not one_hand and edition.chosen.hand is Hand.PRESENT
    sigla = [witness.description.siglum for witness in edition.witnesses]
    chapters = {number: list(own) for number, own in groupby(edition.verses, _chapter)}
    (contents,) = (own._replace(chapters=list(chapters)) for own in read_contents(reader) if own.book == passage.book)
    templates = _templates(edition, contents, Pieces.of(sigla))
    templates.globals["counted"] = asked.describe().replace("the present hand", "either hand", either_hand)
    macros: Any = templates.get_template("phrases.html").module
    testimony: Any = templates.get_template("testimony.html").module

    def page(template: str, name: str = "", **values: object) -> None:
        (folder / (name or template)).write_text(templates.get_template(template).render(values), "utf-8")

    for assets in _ASSETS:
        shutil.copytree(assets, folder / "assets", copy_function=shutil.copyfile, dirs_exist_ok=True)
    listed = as_script({"sigla": sigla, "facts": [macros.phrases(wording.described(own)) for own in edition.witnesses]})
    (folder / "assets" / "witnesses.js").write_text(f"const witnesses = {listed};\n", "utf-8")
    page("index.html")
    page("witnesses.html")
    page("search.html", data=search_index(reader, edition.chosen._replace(witnesses=sigla), passage))

    # The panels name only the witnesses that have a text to lead to.
    counting = reader, passage, asked._replace(witnesses=sigla or asked.witnesses), either_hand
    variation, panel = read_variation(*counting), templates.get_template("word.html").render
    texts = read_texts(reader, sigla, [passage.book])
    books = [next(texts.books_of(siglum)) for siglum in sigla]
    orders = [book.full_order(Hand.PRESENT) for book in books]
    remarks = read_remarks(reader, (book.reported for book in books), passage)
    for number, dossiers in groupby(read_dossiers(*counting), _chapter):
        chapter, edited = Chapter(contents, number), {verse.position: verse for verse in chapters[number]}
        of_chapter, lines = partial(page, chapter=chapter, edited=edited), Pieces()
        of_chapter("edition.html", f"{chapter.id}.edition.html")
        panels = {token_id(own.position): lines.packed_lines(panel(dossier=own)) for own in dossiers}
        verses = {at: variation[at] for at in edited}
        of_chapter("reading.html", f"{chapter.id}.html", verses=verses, data={"lines": list(lines), "panels": panels})
        render = partial(testimony.witness_text, opened=f"{chapter.id}.html?word=")
        data = witness_texts(books, orders, list(edited), remarks, render)
        of_chapter("witness.html", f"{chapter.id}.witness.html", data=data)


def _chapter(placed: EditedVerse | Dossier) -> int:
    return chapter_and_verse(placed.position)[0]


def _templates(edition: CriticalEdition, contents: Contents, sigla: Pieces) -> Environment:
    """The site's own, and behind them those that it shares with the workbench."""
    loader = ChoiceLoader([PackageLoader("rek_graph.publish.site"), PackageLoader("rek_graph.publish.html")])
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False)
    templates.filters.update(
        typography.FILTERS, as_script=as_script, token_id=cache(token_id), verse_id=cache(verse_id)
    )
    templates.globals.update(published=True, as_printed=not edition.chosen.selection.narrows)
    templates.globals.update(edition=edition, contents=contents, wording=wording)
    templates.globals.update(numbers=lambda names: sigla.packed(filter(sigla.__contains__, names)))
    # The shared ones ask these of a request.
    templates.globals.update(given={"points": "yes"}.get, here=lambda word: "?")
    templates.globals.update(url_for=lambda _, passage="", word="": f"{passage}.html")
    return templates
