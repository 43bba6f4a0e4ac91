"""Transcribing page images with Kraken, and training a model on them. Both need the extra `htr`."""

import logging
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from rek_graph import files, outputs
from rek_graph.api import alignment, boxes
from rek_graph.edition.names import witness_named
from rek_graph.edition.reference.storage import require_text
from rek_graph.errors import InputError, RekError
from rek_graph.pages.formats.reading import read_page_files
from rek_graph.pages.images.scans import check_scan, check_segmentable
from rek_graph.pages.page import Page, engine_name
from rek_graph.pages.storage import choose_engine, read_pages
from rek_graph.recognition import storage as recognitions
from rek_graph.recognition.extra import krakens_segmenter, require_kraken
from rek_graph.recognition.fonts import find_fonts
from rek_graph.recognition.lines import SQUARE_MODEL
from rek_graph.recognition.material import gather, with_images
from rek_graph.recognition.schedule import Material, best_round
from rek_graph.recognition.schedule import Round as Round
from rek_graph.recognition.schedule import Schedule as Schedule
from rek_graph.recognition.transcription import digests, files_beside, find_images, image_files, with_known_lines
from rek_graph.store.graph import Graph

TRAINED_ENGINE = "trained"

log = logging.getLogger(__name__)


class Transcribed(NamedTuple):
    """Of the `pages`, so many were `segmented` and so many `recognised` now. The rest had been done before."""

    witness: str
    engine: str
    pages: int
    segmented: int
    recognised: int
    lines: int


class Trained(NamedTuple):
    """The rounds of a run and the `best` of them, whose `model` read the pages now stored as `engine`.

    `automatic` tells that the text of the `held_out` pages comes from alignment and not from a person.
    """

    rounds: list[Round]
    best: Round
    model: Path
    engine: str
    held_out: list[str]
    automatic: bool


def transcribe(
    graph: Graph,
    images: files.Paths,
    witness: str,
    model: files.StrPath | None = None,
    engine: str | None = None,
    *,
    segmentation: files.Paths = (),
    segmenter: files.StrPath | None = None,
    resegment: bool = False,
    lines_only: bool = False,
    scans: files.StrPath = "scans",
) -> Transcribed:
    """Find the lines of page images, read them with `model` or else with rek's own, and load them.

    `images` may also be PDFs, and IIIF manifests as addresses or files; their pages are put in the folder `scans`.
    With `lines_only` the lines stay empty. `segmenter` is a Kraken segmentation model, or `kraken` for Kraken's own.
    A page keeps the lines that it has in the ALTO or PAGE of `segmentation`, in the graph, or in a file beside its
    image, unless `resegment` is set. Pages are stored as they are done, and are skipped if the call is made again.
    """
    require_kraken()
    if resegment and segmentation:
        raise RekError("--resegment would discard the lines of --segmentation; give one of them")
    if lines_only and model:
        raise RekError("--lines-only would leave --model unused; give one of them")
    witness, engine, model = (
        witness_named(graph, witness),
        engine_name(engine),
        None if lines_only else model or SQUARE_MODEL,
    )
    segmenter = krakens_segmenter() if str(segmenter) == "kraken" else segmenter
    pages = find_images(image_files(images, Path(scans)), engine)
    stored = read_pages(graph, witness, names=[page.name for page in pages])
    own = {page.name: page for page in stored if page.engine == engine}
    if not resegment:
        given = read_page_files(segmentation) if segmentation else []
        if given and {page.name for page in given}.isdisjoint(page.name for page in pages):
            raise InputError(given[0].file, "no file of the segmentation has the stem of one of the images")
        pages = with_known_lines(pages, [*given, *own.values(), *stored])
        if beside := files_beside(page for page in pages if not page.lines):
            pages = with_known_lines(pages, read_page_files(beside))
    done = recognitions.read_digests(graph, witness, engine)
    wanted = digests(pages, model, *[segmenter] * resegment)

    def is_done(page: Page) -> bool:
        before = own.get(page.name)
        if not before or before.image != page.image or not (resegment or _outlines(before) == _outlines(page)):
            return False
        return done.get(page.name, "").startswith(wanted[page.name]) or (model is None and bool(page.lines))

    waiting = [page for page in pages if not is_done(page)]
    for page in waiting:
        if model is None and page.name in own and _has_text(own[page.name]):
            raise RekError(
                f"this would erase the text of page {page.name}; leave out --lines-only, or give another --engine"
            )
        if not page.lines:
            check_segmentable(page.image)
    lines = {name: len(page.lines) for name, page in own.items()} | _read(
        graph, witness, waiting, wanted, model, segmenter
    )
    segmented = sum(not page.lines for page in waiting)
    return Transcribed(witness, engine, len(pages), segmented, len(waiting) * bool(model), sum(lines.values()))


def _has_text(page: Page) -> bool:
    return any(line.text for line in page.lines)


def _outlines(page: Page) -> list[object]:
    return [(line.id, line.baseline, line.polygon) for line in page.lines]


def _read(
    graph: Graph,
    witness: str,
    pages: Sequence[Page],
    sources: dict[str, str],
    model: files.StrPath | None,
    segmenter: files.StrPath | None = None,
) -> dict[str, int]:
    if not pages:
        return {}
    from rek_graph.recognition.reading import read_images

    return recognitions.store_as_done(graph, witness, read_images(pages, model, segmenter), sources)


def train(
    graph: Graph,
    witness: str | Sequence[str],
    model: files.StrPath | None = None,
    engine: str | None = None,
    *,
    out: files.StrPath | None = None,
    truth: files.Paths = (),
    fonts: Sequence[files.StrPath] = (),
    schedule: Schedule = Schedule(),  # noqa: B008
) -> Trained:
    """Train one model in rounds on the pages of a witness, or of several, from `model` or else from rek's own.

    Each round's model is written to the new folder `out`, and the best also as `best.safetensors`. `truth` is ALTO or
    PAGE that a person transcribed: its pages judge the models and are not trained on. The best model's reading is
    stored, aligned and boxed. It replaces the transcription that it began from only if that was made by `transcribe`
    or is empty; otherwise it is stored beside it, as the engine `trained`.
    """
    require_kraken()
    named = [witness] if isinstance(witness, str) else witness
    witnesses = list(dict.fromkeys(witness_named(graph, own) for own in named))
    if not witnesses:
        raise RekError("name a witness to train on")
    schedule.check()
    best_file = _new_folder(out, "+".join(witnesses[:5])) / "best.safetensors"
    true_pages = read_page_files(truth) if truth else []
    require_text(graph)
    pages = {own: read_pages(graph, own, choose_engine(graph, own, engine)) for own in witnesses}
    for page in (every := list(chain(*pages.values()))):
        check_scan(page)
    true_pages = with_images(true_pages, every)
    materials = [gather(graph, own, pages[own], true_pages, len(witnesses)) for own in witnesses]
    rounds = _run(materials, true_pages, find_fonts(fonts), schedule, model or SQUARE_MODEL, best_file)

    targets = {own: _replaceable_engine(graph, own, pages[own][0].engine) for own in witnesses}
    for own, target in targets.items():
        _read(
            graph, own, [page._replace(engine=target) for page in pages[own]], digests(pages[own], best_file), best_file
        )
        if any(line.truth for line in alignment.align(graph, own, target)):
            boxes.find(graph, own, best_file, target)
    held_out = [
        f"{own.witness}/{name}" if witnesses[1:] else name for own in materials for name in sorted(own.held_out)
    ]
    engines = ", ".join(dict.fromkeys(targets.values()))
    return Trained(rounds, best_round(rounds), best_file, engines, held_out, not true_pages)


def _replaceable_engine(graph: Graph, witness: str, source: str) -> str:
    """The first of `source`, `trained`, `trained-2`… that holds no text which was loaded from files."""

    def is_replaceable(engine: str) -> bool:
        recognised = recognitions.read_digests(graph, witness, engine)
        return all(page.name in recognised or not _has_text(page) for page in read_pages(graph, witness, engine))

    numbered = (f"{TRAINED_ENGINE}-{number}" for number in count(2))
    return next(filter(is_replaceable, chain([source, TRAINED_ENGINE], numbered)))


def _new_folder(out: files.StrPath | None, witness: str) -> Path:
    if out is None:
        numbered = (Path("models", f"{outputs.file_name(witness)}-{number}") for number in count(1))
        return next(folder for folder in numbered if not folder.exists())
    if Path(out).is_file() or any(Path(out).glob("*.safetensors")):
        raise InputError(out, "this is a file, or a folder that already holds models; choose another --out")
    return Path(out)


def _run(
    materials: Sequence[Material],
    truth: Sequence[Page],
    fonts: Sequence[Path],
    schedule: Schedule,
    model: files.StrPath,
    best_file: Path,
) -> list[Round]:
    """An interrupted run leaves its best model so far."""
    from rek_graph.recognition.recogniser import DEVICE, Recogniser
    from rek_graph.recognition.rounds import Training

    training = Training(materials, truth, Recogniser.load(model))
    log.info("training on the %s; models go to %s", "GPU" if DEVICE.type == "cuda" else "CPU", best_file.parent)
    for number in training.run(schedule, fonts):
        outputs.make_folder(best_file.parent)
        training.model.save(best_file.with_stem(f"round-{number}"))
        rounds = training.scores()
        with outputs.replacing(best_file) as file:
            file.write(best_file.with_stem(f"round-{best_round(rounds).round}").read_bytes())
        rate = "unknown" if rounds[-1].cer is None else f"{rounds[-1].cer:.1%}"
        log.info("round %d: %d lines accepted; CER %s on held-out lines", number, rounds[-1].accepted, rate)
    return rounds
