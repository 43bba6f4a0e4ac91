"""Telling an editor's remarks from a witness's words, which matters most where both are Latin."""

import re

_REMARK = re.compile(
    r"""(?xi)
    (?<![\w.]) (?: om | add | praem | transp | del | corr | marg | mg | lin | ras | vid | al | hab | exp | rep
                 | [ap]\.c | s\.l | i\.m ) \.
    | \b (?: in \s (?: margine | rasura ) | supra \s lineam | non \s legitur | ut \s videtur ) \b
    | ^ (?: deest | desunt | illegible | omit | omitted | omisit
          | missing | lacking | wanting | vacat | fehlt | manque | חסר | ליתא ) (?: \s in )? $
    | ^ (?: \+ | (?: omits | adds | added ) \b )
    | \b (?: omnes \s praeter | except ) $
    """
)
_ABRIDGED = re.compile(
    r"""(?x)
    (?<!\S) [a-z]{1,6} \. (?! \s+ [A-Z][a-z] )  # an abbreviation, and not the end of a sentence
    | (?<!\S) -(?=[^\W\d]) | (?<=[^\W\d])- (?!\S)  # a part of a word
    | (?<=[א-ת]) ['"\u05f3\u05f4]  # an abbreviation in Hebrew
    | ^ (?: bis | txt ) $
    """
)


def is_remark(reading: str) -> bool:
    """Whether a reading says more than its words, as `tota in marg.` and `deest` do."""
    return bool(_REMARK.search(reading))


def is_abridged(reading: str) -> bool:
    """Whether a printed reading leaves its words to the reader, as `-es`, `d. i. partis` and `bis` do."""
    return bool(_ABRIDGED.search(reading))
