import pytest

from rek_graph import api
from rek_graph.edition.readings.kinds import classify
from rek_graph.errors import RekError
from rek_graph.model.alphabets import HEBREW
from rek_graph.model.text import Token
from tests.sources.small import written


@pytest.mark.parametrize(
    ("lemma", "reading", "kind"),
    [
        ("ויאמר", "ואמר", "substitution"),
        ("דברך", "דבריך", "substitution"),
        ("ידיו", "ידו", "substitution"),
        ("לא", "לה", "substitution"),
        ("חיה", "חייה", "vowel-letter"),
        ("מרא", "מרה", "orthography"),
        ("שפט מרא", "שפוט מרה", "orthography"),
        ("עמינדב", "עמי נדב", "word-division"),
        ("בית לחם", "ביתלחם", "word-division"),
        ("גם כן", "גמכן", "word-division"),
    ],
)
def test_by_letters_alone(lemma, reading, kind):
    assert classify(lemma, reading) == kind


@pytest.mark.parametrize(
    ("pointed", "lexeme", "reading", "kind"),
    [
        ("שֹׁמֵר", "8104", "שומר", "vowel-letter"),
        ("שָׁמַר", "8104", "שומר", "substitution"),
        ("עָלֵינוּ", "5921 a", "עלנו", "vowel-letter"),
        ("עָלֶיהָ", "5921 a", "עלה", "substitution"),
        ("דְּבָרֵינוּ", "1697", "דברנו", "substitution"),
        ("וַתָּקָם", "c/6965 b", "ותקום", "substitution"),
        ("חָכְמָה", "2451", "חוכמה", "vowel-letter"),
        ("חוֹמַת", "2346", "חומות", "substitution"),
        ("אָבִיךָ", "1", "אבך", "vowel-letter"),
        ("כְנָפֶךָ", "3671", "כנפיך", "substitution"),
        ("עֲוֺנוֹת", "5771", "ענות", "substitution"),
        ("שָׁמַעְתָּ", "8085", "שמעתה", "orthography"),
        ("שָׂתַם", "5640", "סתם", "orthography"),
        ("מֶלֶךְ", "4428", "לך", "substitution"),
        ("מִבֵּית", "m/1004", "בית", "prefix"),
        ("ליקח", "l/3947", "לקח", "substitution"),
        ("קָרָא", "7121", "קרה", "substitution"),
        ("שׁ\u05b9ומֵר", "", "שמר", "vowel-letter"),
        ("מְק\u05b9\u05bdומְךָ", "", "מקמך", "vowel-letter"),
        ("לִימִינ\u05b9ו", "", "לימינה", "substitution"),
        ("אֹוֶה", "", "אה", "substitution"),
        ("בַּחשֶׁךְ", "", "בחושך", "vowel-letter"),
        ("ישְׁבֵי", "", "יושבי", "vowel-letter"),
        ("שׂנֵא", "", "שונא", "vowel-letter"),
        ("אֲלֵהֶם", "413", "אליהם", "vowel-letter"),
        ("שֶׁהָיָה", "", "שיהיה", "substitution"),
        ("איש", "376", "אש", "substitution"),
    ],
)
def test_by_points_and_lexemes(pointed, lexeme, reading, kind):
    token, lexicon = Token(HEBREW.bare(pointed), pointed, lexeme=lexeme), {"קרה": {"7136"}, "אש": {"784"}}
    assert classify(token.text, reading, HEBREW, [token], lexicon) == kind


def test_a_scholar_reclassifies_a_reading_and_it_outlives_a_reload(graph, corpus):
    def kinds():
        rows = api.queries.run(graph, "variants-by-kind", {"passage": "Ruth 1:1", "spelling": False}).rows
        return graph.select("Reading", ["kind"], verse_id="Ruth.1.1", text="שפוט")[0][0], sum(row[1] for row in rows)

    def load():
        api.apparatus.load(graph, [corpus / "kennicott" / "Ruth.txt"])

    api.text.load(graph, [corpus / "text" / "wlc" / "Ruth.xml"])
    load()
    (kind, count), texts = kinds(), list(api.witnesses.reconstruct(graph, None, "Ruth 1:1").table().rows)
    assert kind == "vowel-letter"
    api.review.decide(graph, "Ruth.1.1.3=שפוט", "classify", "Substitution")
    assert kinds() == ("substitution", count + 1)
    load()
    assert kinds() == ("substitution", count + 1)
    assert list(api.witnesses.reconstruct(graph, None, "Ruth 1:1").table().rows) == texts
    api.review.undo(graph)
    assert kinds() == (kind, count)
    with pytest.raises(RekError, match=r"which has .*שפוט"):
        api.review.decide(graph, "Ruth.1.1.3=מלך", "classify", "prefix")


def test_a_vowel_letter_that_moves_against_the_points_is_no_spelling(embedded, tmp_path):
    def kind():
        return embedded.select("Reading", ["kind"])[0][0]

    api.text.load(embedded, written(tmp_path, "Eccl.txt", "5:12 עֹשֶׁר שָׁמוּר לִבְעָלָיו\n"))
    api.apparatus.load(embedded, written(tmp_path, "Eccl K.txt", "5:12. שמור — שומר 18.\n"))
    assert kind() == "substitution"
    api.review.decide(embedded, "Eccl.5.12.2=שומר", "classify", "orthography")
    api.review.undo(embedded)
    assert kind() == "substitution"
