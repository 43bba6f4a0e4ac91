"""Why a line is not accepted: a code for the program, and a message for people."""

import re
from enum import StrEnum, auto


class Objection(StrEnum):
    """What keeps a line from being ground truth."""

    NONE = ""
    NOT_ALIGNED = auto()
    NO_PASSAGE = auto()
    TOO_LONG = auto()
    SEVERAL_PLACES = auto()
    ISOLATED = auto()
    ABBREVIATION = auto()
    UNLIKE = auto()
    TARGUM = auto()
    NOT_HEBREW = auto()
    OTHER_ALPHABET = auto()
    UNREAD = auto()
    CUT_OFF = auto()
    LEFT_OVER = auto()
    FILLER = auto()
    DOUBTFUL = auto()
    RIVAL = auto()
    VARIANT = auto()
    UNCERTAIN_END = auto()
    OPEN_END = auto()
    STRAY = auto()
    MISFIT = auto()
    STALE = auto()
    REJECTED = auto()
    CHANGED = auto()
    CLASH = auto()
    DIVINE_NAME = auto()
    SHORT_END = auto()

    def reason(self, *details: object) -> str:
        """The message, with the words or the end of the line that it is about."""
        return _REASONS[self].format(*details)


_REASONS = {
    Objection.NONE: "",
    Objection.NOT_ALIGNED: "not aligned yet",
    Objection.NO_PASSAGE: "matches no passage",
    Objection.TOO_LONG: "longer than {} characters",
    Objection.SEVERAL_PLACES: "the passage stands in several places",
    Objection.ISOLATED: "does not follow from the lines beside it",
    Objection.ABBREVIATION: "abbreviation: {}",
    Objection.UNLIKE: "too unlike the text",
    Objection.TARGUM: "holds Targum",
    Objection.NOT_HEBREW: "not Hebrew: {}",
    Objection.OTHER_ALPHABET: "not of its alphabet: {}",
    Objection.UNREAD: "its {} word was not read",
    Objection.CUT_OFF: "its {} word is cut off",
    Objection.LEFT_OVER: "words are left over or repeated at its {} word",
    Objection.FILLER: "line filler: {}",
    Objection.DOUBTFUL: "doubtful in the apparatus: {} for {}",
    Objection.RIVAL: "reads with {}: {} for {}",
    Objection.VARIANT: "may be a variant: {} for {}",
    Objection.UNCERTAIN_END: "its {} word is uncertain",
    Objection.OPEN_END: "its {} word may be lost",
    Objection.STRAY: "other writing stands beside its {} word",
    Objection.DIVINE_NAME: "the divine name is unclear: {}",
    Objection.SHORT_END: "its {} word lacks letters: broken off, abbreviated or not read",
    Objection.MISFIT: "its text does not fit the image",
    Objection.STALE: "stale: the text has changed since it was aligned",
    Objection.REJECTED: "rejected",
    Objection.CHANGED: "the line has changed since it was decided",
    Objection.CLASH: "two decisions on it clash",
}


def objection_in(reason: str) -> Objection:
    """The code of a message that format 1 stored. One that is not known still keeps its line in review."""
    if "Targum" in reason:
        return Objection.TARGUM
    patterns = ((code, ".*".join(map(re.escape, text.split("{}")))) for code, text in _REASONS.items())
    return next((code for code, pattern in patterns if re.fullmatch(pattern, reason)), Objection.VARIANT)
