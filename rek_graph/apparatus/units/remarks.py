"""Telling an editor's remarks from a witness's words, which matters most where both are Latin."""

import re
import unicodedata

_REMARK = re.compile(
    r"""(?xi)
    (?<![\w.]) (?: om | add | praem | transp | del | corr | marg | mg | lin | ras | vid | al | hab | exp | rep | ca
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
    | (?<=[a-z]) ['\u2019] (?!\S)  # a mark of suspension
    | (?<=[א-ת]) ['"\u05f3\u05f4]  # an abbreviation in Hebrew
    | ^ (?: bis | txt ) $
    """
)
_LOST = re.compile(r"[*_◦○□]|\.\.|\w[.?]\w|\uff3b\.")
_RESTORED = re.compile(r"[\[\uff3b\uff3d<>⟨⟩(){}†?\u05af\u05c4]|\w/\w|(?<![\u0700-\u074f])[\u0307\u0323]")


def has_lost_letters(reading: str) -> bool:
    """Whether asterisks, dots or the like stand for letters, as in `s***`."""
    return bool(_LOST.search(reading))


def is_restored(reading: str) -> bool:
    """Whether brackets, queries, strokes or dots show that some letters are unsure. In Syriac, dots are points."""
    return bool(_RESTORED.search(unicodedata.normalize("NFD", reading)))


def is_remark(reading: str) -> bool:
    """Whether a reading says more than its words, as `tota in marg.` and `deest` do."""
    return bool(_REMARK.search(reading))


def is_abridged(reading: str) -> bool:
    """Whether a printed reading leaves its words to the reader, as `-es`, `d. i. partis` and `bis` do."""
    return bool(_ABRIDGED.search(reading))
