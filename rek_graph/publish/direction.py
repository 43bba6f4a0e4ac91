"""Which way a person's own text runs."""

import unicodedata


def runs_from_the_right(text: str) -> bool:
    """Whether it is in such a script, and not only quotes one: its first letter is, and its last or most."""
    letters = [unicodedata.bidirectional(sign) != "L" for sign in text if sign.isalpha()]
    return any(letters[:1]) and (letters[-1] or 2 * sum(letters) > len(letters))
