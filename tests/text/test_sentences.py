import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundcheck._text.sentences import sentence_spans


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Ito of Kelp Inc. paid $1.5 million in the U.S. on Jan. 5, 2020.", "He left."],
        ["It weighs approx. 5 kg, says Fig. 3.", "Ames et al. (2020) agree."],
        ["Am 3. Oktober 1990 kostete es ca. 4 Mio. Euro.", "Das war viel."],
        ['She said "It is good. It is cheap."', "Then she left."],
        ["The pier was\nrebuilt.[1]", "It stands 😀.", '"An open quotation follows.'],
    ],
)
def test_sentences_are_parted(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_blank_line_ends_a_sentence():
    assert sentences(" Tides\r\n\r\nThey turn\n \nOften \n") == ["Tides", "They turn", "Often"]


def test_a_long_paragraph_is_parted_as_a_short_one():
    assert sentences("潮が満ちた。船は出た！" * 2000) == ["潮が満ちた。", "船は出た！"] * 2000


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.sampled_from([*'aB1 .?。"(\n)[]😀', "\ud800"]), max_size=40))
def test_every_visible_character_is_in_one_sentence(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


@pytest.mark.parametrize("space", ["\xa0", "\u2028", "\u3000"])
def test_a_wide_space_may_stand_between_a_capital_and_a_stop(space):
    text = f"A{space}."
    assert sentences(text) == [text]


def test_the_items_of_a_list_are_parted_without_a_stop():
    assert len(sentence_spans("(7)  Copy the header;   (8)  Append the data")) == 2
