import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundcheck._claims import has_figure
from groundcheck._text.language import language_of
from groundcheck._text.numbers import Date, NumberForm, numbers_in, quantity_around


@pytest.mark.parametrize(
    ("language", "written", "value"),
    [
        *[("en", each, 1.2e9) for each in ("$1.2 billion", "US$1,200 million", "1.2bn dollars", "EUR 1.2B", "1.2e9")],
        ("en", "HK$500", 500),
        ("en", "£5m", 5e6),
        ("en", "Rs. 3 lakh", 3e5),
        ("en", "1,23,456", 123_456),
        ("en", "1'234'567", 1_234_567),
        ("en", "5 × 10³", 5000),
        ("en", "10⁻³", 0.001),
        ("en", "−5 °C", -5),
        ("en", "-$3.50", -3.5),
        ("en", ".05", 0.05),
        ("en", "5 mg/kg", 5),
        ("en", "twenty-five per cent", 25),
        ("en", "two hundred and five", 205),
        ("en", "two and a half years", 2.5),
        ("en", "half a million", 5e5),
        ("en", "three quarters", 0.75),
        ("en", "1½", 1.5),
        ("en", "1 1/2", 1.5),
        ("de", "1.234,5 Mio. Euro", 1.2345e9),
        ("de", "2 Billionen", 2e12),
        ("de", "fünfundzwanzig", 25),
        ("fr", "164\u202f000", 164_000),
        ("fr", "3,2 milliards d'euros", 3.2e9),
        ("fr", "quatre-vingt-dix", 90),
        ("es", "2 mil millones de dólares", 2e9),
        ("es", "treinta y dos", 32),
        ("zh", "1.5万亿美元", 1.5e12),
        ("zh", "百分之三十", 30),
        ("zh", "三分之一", 1 / 3),
        ("zh", "300千瓦", 300),
        ("ja", "1億2,000万円", 1.2e8),
        ("ja", "３０％", 30),
        ("ja", "1,200百万円", 1.2e9),
    ],
)
def test_a_figure_is_read_whole(language, written, value):
    text = f"so {written} here"
    (figure,) = numbers_in(text, language)
    assert (text[figure.start : figure.end], figure.value) == (written, pytest.approx(value))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("$5–10 million", [5e6, 1e7]),
        ("from 500 to 2 million", [500, 2e6]),
        ("rose 5% to $10 million", [5, 1e7]),
        ("in 2019–20", [2019, 2020]),
        ("2. GPT-4, CO2, 5G and v1.2.3", []),
        ("hundreds of them, 一般", []),
    ],
)
def test_ranges_and_what_is_no_figure(text, values):
    assert [figure.value for figure in numbers_in(text)] == values


def test_a_number_that_names_a_thing_is_a_label():
    forms = [figure.form for figure in numbers_in("Kelp 3.11, in Table 2, gave Ito 45 votes in the 1990s")]
    assert forms == [NumberForm.LABEL, NumberForm.LABEL, NumberForm.AMOUNT, NumberForm.DECADE]


def test_an_ambiguous_separator_keeps_both_readings():
    (english,), (german,) = numbers_in("1.234"), numbers_in("1.234", "de")
    assert (english.values, english.unlikely) == (german.unlikely, german.values) == ((1.234,), (1234,))


@pytest.mark.parametrize(
    "written",
    [
        *("13 March 2024", "March 13, 2024", "Mar. 13th, 2024", "13th of March 2024", "13-Mar-2024"),
        *("2024-03-13", "2024-03-13T10:00:00Z", "13/03/2024", "3/13/2024", "13.03.2024"),
        *("13. März 2024", "13 mars 2024", "13 de marzo de 2024", "2024年3月13日", "令和6年3月13日"),
        "二〇二四年三月十三日",
    ],
)
def test_a_date_in_any_usual_order(written):
    assert numbers_in(f"on {written}.") == [Date(3, 3 + len(written), ((2024, 3, 13),))]


def test_an_ambiguous_date_keeps_both_readings():
    assert numbers_in("01/02/2024")[0].readings == ((2024, 1, 2), (2024, 2, 1))


@pytest.mark.parametrize(
    ("marked", "quantity"),
    [
        ("by 5%|–10% a year", "5%–10%"),
        ("by 3 – |5% a year", "3 – 5%"),
        ("for HK|$500 each", "HK$500"),
        ("of twenty-|five boats", "twenty-five"),
        ("at 5 mg|/kg daily", "5 mg/kg"),
        ("for $5| in all", None),
    ],
)
def test_the_quantity_that_a_cut_would_split(marked, quantity):
    text = marked.replace("|", "")
    span = quantity_around(text, marked.index("|"))
    assert (span and text[slice(*span)]) == quantity


def test_which_sentences_have_a_figure():
    assert all(map(has_figure, ["It costs $5.", "Twenty-five came.", "员工16.4万人。"]))
    assert not any(map(has_figure, ["1. See Table 2.[14]", "One of two came in 2020.", "https://a.example/500"]))


def test_languages():
    texts = ["The pier is shut.", "Le quai est fermé.", "El muelle está cerrado.", "码头已关闭。", "Пирс закрыт.", "12"]
    assert [language_of(text) for text in texts] == ["en", "fr", "es", "zh", "CYRILLIC", None]


PIECES = [
    *"0159.,-–/: $%½³万亿年月日十〇٣",
    "10",
    "2024",
    "May ",
    "one ",
    "third ",
    "million",
    "e9",
    "×10^",
    "分之",
    " to ",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.sampled_from(["en", "de", "zh"]))
def test_any_text_gives_spans_in_order(text, language):
    spans = [(number.start, number.end) for number in numbers_in(text, language)]
    assert spans == sorted(spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)


def test_no_english_number_word_is_passed_over():
    """Only words with a known opening are read."""
    cardinals = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand"""
    ordinals = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
        fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth
        seventieth eightieth ninetieth hundredth thousandth"""
    words = f"{cardinals} {ordinals}".split()
    assert [word for word in words if not numbers_in(f"İzmir ({word.title()})")] == []


def test_a_text_without_number_words_or_a_second_sentence_loads_no_library():
    program = """if True:
        import sys
        from groundcheck._text.numbers import numbers_in
        from groundcheck._text.sentences import sentence_spans
        text = "A workspace may send 12,000 requests a minute."
        print(len(numbers_in(text)), len(sentence_spans(text)), {"text_to_num", "sentencex"} & {*sys.modules})
    """
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "1 1 set()"


def test_os_is_no_plural_of_zero():
    assert numbers_in("It runs on Chrome OS, and on OSS.") == []
