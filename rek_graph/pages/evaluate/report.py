"""An evaluation as one HTML file that needs nothing else."""

import random
from collections.abc import Sequence
from importlib.resources import files

import jinja2
from rapidfuzz.distance import Levenshtein

from rek_graph.pages.evaluate.pairing import LinePair
from rek_graph.pages.evaluate.rates import characters, percent, visible
from rek_graph.pages.evaluate.scores import Evaluation, PageScore
from rek_graph.pages.page import right_to_left

Runs = list[tuple[str, bool]]
"""Stretches of a text, each with whether it differs."""


def html_report(evaluation: Evaluation) -> str:
    """The rates, the commonest confusions, and each engine's best, worst and a random page beside the truth."""
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters.update(percent=percent, visible=visible, differences=_differences, examples=_examples)
    template = environment.from_string(files(__package__).joinpath("report.html").read_text("utf-8"))
    truth = " ".join(pair.truth for pair in evaluation.engines[0].pages[0].pairs)
    return template.render(evaluation=evaluation, direction="rtl" if right_to_left(truth) else "ltr")


def _examples(pages: Sequence[PageScore]) -> list[tuple[str, PageScore]]:
    best, *others = sorted(pages, key=lambda page: page.characters.rate or 0)
    if not others:
        return [("Only page", best)]
    *middle, worst = others
    # The same evaluation always gives the same report.
    chosen = random.Random(len(middle)).sample(middle, min(len(middle), 1))
    return [("Best page", best), ("Worst page", worst), *(("Random page", page) for page in chosen)]


def _differences(pair: LinePair) -> tuple[Runs, Runs]:
    """By whole letters, so that no mark is parted from its letter."""
    truth, htr = characters(pair.truth, clusters=True), characters(pair.htr, clusters=True)
    blocks = Levenshtein.opcodes(truth, htr, score_hint=64)
    return (
        [("".join(truth[block.src_start : block.src_end]), block.tag != "equal") for block in blocks],
        [("".join(htr[block.dest_start : block.dest_end]), block.tag != "equal") for block in blocks],
    )
