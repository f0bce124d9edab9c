import pytest

from groundcheck import extract
from groundcheck._match import MAX_QUOTE_LENGTH, Gate, quote_url, text_directives
from groundcheck._model.document import Document

PAGE = extract(
    "<p>🏺 The kiln stands by the river.</p><p>The potter’s jars are not glazed.<sup><a href='#1'>[1]</a></sup> "
    "They dry for 30 days in the shed, where under <5% of them crack.</p><p>The shed is old.</p>"
)


def differences(match):
    return [(part.quote.strip(), part.page.strip()) for part in match.diff if not part.same]


def test_a_literal_match_has_offsets_and_context_and_takes_no_rule():
    match = PAGE.find("The kiln stands by the river.")
    passage = match.passage
    assert (passage.start, passage.end, passage.before, match.rules) == (2, 31, "🏺 ", ())
    assert passage.after.startswith("\n\nThe potter")


def test_a_match_names_the_rules_it_took():
    match = PAGE.find("“the potter's **jars** are not glazed. They dry.”")
    assert set(match.rules) - {"seam", "whitespace"} == {
        "enclosing_marks",
        "closing_punctuation",
        "first_letter",
        "quotation_style",
        "quote_markdown",
        "linked_footnote",
    }
    assert match.passage.text == "The potter’s jars are not glazed.[1] They dry"


@pytest.mark.parametrize(
    ("quote", "status", "expected"),
    [
        ("They dry for 90 days in the shed", "misquoted", [("90", "30")]),
        ("The potter's jars are glazed. They dry", "misquoted", [("", "not")]),
        ("5% of them crack", "misquoted", [("5%", "<5%")]),
        ("They dry for ... in the shed", "edited", [("...", "30 days")]),
        ("They dry for 30 Days", "edited", [("Days", "days")]),
    ],
)
def test_the_diff_shows_the_smallest_difference(quote, status, expected):
    match = PAGE.find(quote)
    assert (match.status, differences(match)) == (status, expected)
    assert "".join(part.quote for part in match.diff) == quote
    assert PAGE.text[match.passage.start : match.passage.end] == match.passage.text


def test_the_nearest_of_many_like_passages_is_shown_up_to_its_sentence_end():
    page = extract(" ".join(f"Sensor {number} reports {3 * number} kPa at RCP8.5." for number in range(1, 60)))
    assert differences(page.find("Sensor 7 reports 22 kPa")) == [("22", "21")]
    assert page.find("Sensor 7 reports 21 kPa at RCP8.5 every day now").passage.text.endswith("21 kPa at RCP8.5.")


def test_an_omitted_negation_is_shown_however_long_its_clause():
    page = extract("The glaze is, as the potters of the lower valley have long and loudly said, not safe for cups.")
    match = page.find("The glaze is ... safe for cups")
    assert (match.status, match.detail) == ("misquoted", "the quote leaves out a negation")
    assert "not" in differences(match)[0][1]


def test_a_misquote_inside_a_hidden_section_is_explained():
    page = extract(
        "<div hidden>" + "Other words stand here. " * 30 + "The jars dry for 30 days in the shed. More.</div>"
    )
    assert differences(page.find("The jars dry for 90 days in the shed")) == [("90", "30")]


def test_nothing_near_is_not_found():
    match = PAGE.find("The ferry leaves at noon from the north pier.")
    assert (match.status, match.passage) == ("not_found", None)


def test_a_quote_past_the_limit_is_neither_passed_nor_accused():
    match = extract("a " * MAX_QUOTE_LENGTH).find("a " * MAX_QUOTE_LENGTH)
    assert (match.status, match.detail) == ("unchecked", "the quote is longer than 20,000 characters")


@pytest.mark.parametrize(
    ("page", "quote", "status"),
    [
        ("the cat sat " * 20_000, "the cat sat " * 50 + "dog", "misquoted"),
        ("It is 5 m.[7] " * 20_000, "It is 5 m. " * 5 + "It is 7 m.", "misquoted"),
        ("word [3] " * 20_000 + "end", "word " * 100 + "end", "verified"),
        ("the cat sat " * 20_000, " ... ".join(["the cat"] * 200) + " ... cat the", "misquoted"),
        ("the cat sat " * 500, " ... ".join(["the cat"] * 40), "edited"),
    ],
    ids=range(5),
)
def test_repetitive_pages_get_a_verdict(page, quote, status):
    assert extract(page).find(quote).status == status


@pytest.mark.parametrize(
    ("directive", "found"),
    [
        ("CAFE%20by%20the", True),
        ("café by,open", True),
        ("The-,caf%C3%A9,-by", True),
        ("afé", False),
        ("river%20It", False),
        ("open,café", False),
        ("A-,café", False),
    ],
)
def test_text_fragments_follow_their_own_rules(directive, found):
    gate = Gate(Document("text", "The café by the river\n\nIt is open."))
    (parsed,) = text_directives(f"https://a.example/#top:~:text={directive}")
    assert gate.has_fragment(parsed) is found


def test_a_passage_link_escapes_the_syntax_of_fragments():
    passage = extract("A well-made jar, lid & all").find("well-made jar, lid & all").passage
    assert (
        quote_url("https://a.example/", passage) == "https://a.example/#:~:text=well%2Dmade%20jar%2C%20lid%20%26%20all"
    )


def test_a_misquote_is_explained_where_each_of_its_words_is_common():
    filler = "Barges wait. Keepers open gates. Every lock fills slowly before dawn. " * 200
    match = extract(filler + "Lock keepers wait before dawn gates open slowly.", "text/plain").find(
        "Lock keepers wait before dawn gates shut slowly."
    )
    assert (match.status, match.passage.start) == ("misquoted", len(filler))


@pytest.mark.parametrize("page", ["{signs} {sentence}", "{sentence} {signs}"])
def test_a_misquote_is_explained_beside_a_long_run_of_signs(page):
    sentence = "The keeper opens the upper gate at six in the morning."
    match = extract("Contents " + page.format(signs="~" * 9_000, sentence=sentence) + " Index", "text/plain").find(
        "The keeper opens the lower gate at six in the morning."
    )
    assert (match.status, match.passage.text) == ("misquoted", sentence.rstrip("."))
