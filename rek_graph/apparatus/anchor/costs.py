"""The costs and thresholds by which entries are placed.

A cost is in wrong letters: 1 is about one letter that disagrees. Costs add up, and the cheapest account of a verse's
entries wins, so each works as the negative logarithm of a likelihood. They were set on Ruth, Threni and Qohelet.
"""

NATS = 5.0
"""In a cost of 1, which is thus a chance of about 1 in 150."""

# Reading one word for another.
EDIT, LETTER = 0.4, 0.1
"""Each edit, and each letter that it takes away or adds. Together they make `VOWEL_LETTER`."""
VOWEL_LETTER = EDIT + LETTER
"""Adding or dropping ו or י, the commonest thing that a scribe does."""
CONSONANT, UNLIKE_SHAPE = 0.35, 0.25
"""More for an edit of any other letter, and more again if the two letters do not look alike."""
FINAL_SHAPE = 0.1
"""Two words differ only in the shape of a letter."""
AFFIX = 0.85
"""A prefix, or another letter for a last vowel: rarer than a vowel letter, commoner than a consonant."""
DIVINE_NAME = 1.6
"""Scribes write one name of God for another, unlike as they look."""
REACH, LEAST_REACH = 0.61, 1.25
"""A reading is a variant of a word up to this cost for each letter, which is half of them, or one letter in any."""
DIVIDED_OTHERWISE = 1.7
"""The most that words may cost and still be taken for others that are joined or divided differently."""
REARRANGED = 0.25
"""The most, for each letter, where words are divided or ordered otherwise: so many stretches would fit loosely."""
MOVED = 0.1
"""The share of a word's cost that counts where its letters may have moved. It only settles ties."""

# A lemma that the entry prints.
MISTYPED = 0.8
"""Added for a lemma that is not exactly the reference text's, since nearly all are."""
LOOK_ALIKE = 0.65
"""A typist takes one letter for a like one more often than a scribe does."""
LEMMA_REACH, LEMMA_SLACK, SHORT_LEMMA_REACH = 0.35, 0.3, 1.0
"""How far a mistyped lemma is sought: for each letter, and besides; and in all for one of two letters."""
FAR_FROM_LEMMA = 1.5
"""A mistyped lemma that costs more has over one wrong letter, and leaves its readings doubtful."""
SCRAMBLED = 1.0
"""A phrase whose words are out of order, as a change of writing direction leaves them."""
WRONG_MARK = 2.6
"""A place that the occurrence mark does not count. The mark is more often right than the order of entries."""
NOT_THE_EXACT_ONE = 0.9
"""With this, one entry out of order costs less than a lemma that is mistyped into another word of its verse."""
WRONG_COUNT, WORD_MISCOUNTED, MOST_MISCOUNTED = 1.5, 0.2, 1.5
"""A range with another number of words than it says, and more for each word of the difference, up to a limit."""
WORD_BETWEEN = 0.1
"""Words that change places are more often near one another."""
NO_RANGE = 5.0
"""A range that costs this much has both ends mistyped and the wrong count, and is none."""
LEMMA_LOST = 1.5
"""Only the other readings, or the neighbouring entries, show the place."""

# A lemma that only its readings show.
UNCHANGED, UNCHANGED_IN_MANY = 1.2, 0.7
"""A reading that is the word itself. That is a slip, unless many are cited and so Kennicott's text differs."""
TIE_BREAK = 0.01
"""Puts one of two equal accounts second."""
UNCHANGED_PHRASE = 0.3
"""A phrase that the verse has word for word is hardly meant for another place."""
ADDED_WORD, LONGER_WORD = 0.8, 0.1
"""One of a reading's words is an addition; more for each letter by which it is longer than the word that is kept."""
SHORT_WORD = 1.3
"""A word of two letters resembles many others, so its differences count for so much more."""
CUT_SHORT = 0.6
"""The reading is the beginning of the word, and is marked as abbreviated or at the end of a line."""
UNMOVED = 1.0
"""The words beside ∾ are in the reference text's own order."""
PARTICLE = 0.6
"""A word of its own for a prefix, as מן for מ."""
JOINED_PARTICLE = 1.0
"""Kennicott prints the lemma where one word replaces two, so a mere prefix on the second is a little likelier."""
QUOTED_TWICE = 0.3
"""In `A B A ∾` the lemma's words only show the place, so this share of their cost counts."""
FURTHER_READING, UNLIKE = 0.3, 3.0
"""The share of a later reading's cost that counts, up to a limit, since it may be a wholly different word."""
LETTERS_ABSENT = 1.0
"""A later reading names letters that the place does not have."""
LATER_VERSE = 0.8
"""An entry that crosses verses nearly always begins in the first."""
NEAR = 1.2
"""The most that a later reading may cost to show a place by itself."""

# What scribes do, besides misspelling a word.
OMITTED = 0.3
"""An omission, a repetition, a transposition or a note: a fifth of all readings, and nothing in them to choose."""
OTHER_WORD, ADDITION = 0.8, 0.55
"""A word that is nothing like the lemma, and a word more. Its rarity is added."""
OF_THE_VERSE = 1.0
"""The most that the rarity of a word costs if the verse has it, since the eye strays to it."""
COMMON = 2.0
"""The rarity of a word that the Bible has about a dozen times."""
UNKNOWN_WORD, UNKNOWN_LETTER = 1.4, 0.35
"""The rarity of what is no word of the Bible, and more for each of its letters."""
NO_WORD = 0.3
"""A misspelling that gives no word of the Bible."""
SIBLING = 0.3
"""A reading is a variant of the one before it, and not of the lemma."""
FALSE_START = 0.8
"""The first letters of a word stand before it, or one letter fills the end of a line."""
UNANNOUNCED = 0.8
"""A reading begins with an added word though no lemma is printed. Kennicott nearly always prints it then."""
SHARED_FORM, SHARED_LENGTH, SHARED_WORD, SHARED_BLUNDER = 0.1, 0.3, 0.45, 0.7
"""Times the logarithm of the number of witnesses: for another form of the word, for a word more or less, for another
word, and for no word. Spellings cost nothing here, since whole families of manuscripts share them."""
TRADITION, RESPELT_TRADITION = 0.5, 0.75
"""The most that sharing a like word costs. It may be a qere or an old variant, which any number can have; less
likely so if the Bible never spells it thus."""
BLUNDER = 1.3
"""The most that sharing what is no word costs, since some slip of typing that we cannot undo would explain it."""

# What typists do.
TYPED_ALIKE, TYPED_LESS, TYPED_SWAPPED, TYPED_OTHER = 1.15, 1.8, 1.7, 1.9
"""A letter or digit for a like one; one too few; two swapped; any other, or one too many."""
STRAY_AT_EDGE, STRAY_WORD = 1.05, 1.15
"""The one letter that OCR often adds to a word, and any letter as a word of its own."""
DASH_LOST, DASH_ADDED, MARK_MOVED = 1.0, 1.4, 1.4
"""A sign that is left out, as about one in 150 is; one too many; an occurrence mark beside the wrong Hebrew."""
RUN_TOGETHER = 0.9
"""A dash in place of the end of an entry."""
GARBLED = 1.3
"""A reading so mistyped that it no longer shows its word. Its rarity is added."""
UNREAD_LETTER = 0.5
"""Each letter of a variant that makes no sense at a place, beyond the slip that must have spoilt it."""
COMMA_AS_FIVE = 0.3
"""Where a comma is missing after a 5, that is nearly as likely to be the comma, misread."""
SIGLA_SWAPPED, SIGLUM_MISPLACED = 1.0, 1.8
"""A siglum that is right but out of order: by one place, or by more."""
PLAUSIBLE = 0.15
"""A reading's letters are doubted if a slip explains them within this margin. Single scribes blunder as typists do."""
CLEAR = 0.6
"""A repair is applied without doubt only if it beats every other account by this margin, which is 20 to 1."""

# The order of a verse's entries.
BACKWARDS = 2.0
"""An entry concerns an earlier word than the entry before it, as fewer than one in a hundred do."""
SAME_WORD = 1.3
"""Kennicott puts the readings of one word in one entry."""
OVERLAP, NESTED = 0.7, 0.1
"""An entry begins before the last one and overlaps it; or it begins inside it, which is usual."""
TIE, CLOSE = 0.05, 0.3
"""Two places that are closer than the first are left to a person; below the second the better is applied in doubt."""
SIGN_LOST = 0.75
"""A reading that is itself a word of the verse is doubtful unless another place leads by so much. ‸ is often lost."""
GUESS = 1.0
"""A place that costs more is a guess, which must keep to the order."""
FAR = 4.0
"""A place that costs this much is no likelier than none."""
STEEPNESS = 2.5
"""Of the logistic curve that turns a margin into a confidence: a margin of one letter gives 0.92."""

# The verse of a line.
NOWHERE = 3.0
"""An entry that has no place in a verse."""
POOR_FIT = 1.5
"""A file is about another book if most of its entries cost more."""
MOVING = 1.6
"""By so much another verse must suit a line better than the one that it names."""
SECOND_LINE = 0.7
"""A line is moved to a verse that has a line already."""
SHIFT, SHIFT_AT_A_CHAPTER, SHIFT_IN_A_LINE = 1.5, 0.8, 2.0
"""Two numberings part or meet again: at a verse; at a chapter, where they mostly do; and where one joins two verses."""
RENUMBERED = 0.02
"""Each entry that leaves the verse that it names, so that none leaves it without need."""

MANY_WITNESSES = 5
"""So many seldom share a scribe's blunder, and are seldom cited for a word that Kennicott's text had too."""

INFERRED, ACROSS_VERSES = 0.5, 0.9
"""The confidence of a place that no word of the entry confirms, and of one that only runs beyond its verses."""
