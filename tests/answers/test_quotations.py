import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundcheck._answers.report.blocks import read_layout
from groundcheck._answers.report.quotations import is_long_enough, marked_spans
from groundcheck._model.inputs import InputError

from .helpers import LIST, WORDS, A, B, C, marked, one, quotes


def found(text):
    spans = (text[start:end] for start, end in marked_spans(text, 0, len(text)))
    return [words.strip() for words in spans if is_long_enough(words)]


@pytest.mark.parametrize(
    "marks", ['""', "“”", '“"', '"”', "„“", "„”", "””", "«»", "»«", "‘’", "''", "‚‘", "「」", "『』", ("« ", " »")]
)
def test_marks_of_any_language(marks):
    assert found(f"It says {marks[0]}{WORDS}{marks[1]}, and {marks[0]}{WORDS}{marks[1]}.") == [WORDS, WORDS]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"only four words here"', []),
        ('A "short" one and then a further "short" one', []),
        ('"he said "stop" and then he left"', ['he said "stop" and then he left']),
        ("“he said ‘it's the tide that turns’ twice”", ["he said ‘it's the tide that turns’ twice"]),
        ("‘the sailors’ boats don’t turn here’ again", ["the sailors’ boats don’t turn here"]),
        ("In the '90s the boats that were the sailors' own sank", []),
        ('A 12" pipe and then also a 14" pipe', []),
        ('"a 12" pipe drains the whole dock" he said', ['a 12" pipe drains the whole dock']),
        (f'A stray " mark, then "{WORDS}" here', [WORDS]),
        (f'An "unclosed one, then “{WORDS}” here', [WORDS]),
        (f'He said—"{WORDS}"—and left', [WORDS]),
        (f'*"{WORDS}"* and "**{WORDS}**"', [WORDS, f"**{WORDS}**"]),
        (f'It says "...{WORDS}..." and "[T]{WORDS}"', [f"...{WORDS}...", f"[T]{WORDS}"]),
        (
            '他说："潮水每天涨落两次不会停止。"又说"潮水"很大，"月亮的引力使海水上涨了"。',
            ["潮水每天涨落两次不会停止。", "月亮的引力使海水上涨了"],
        ),
        ("「潮は一日に二回」", []),
    ],
)
def test_pairing(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        'It says "{q}" [1].',
        'It says "{q}"[1] and more [2].',
        'It says *"{q}"*. [1]',
        'It says "{q} [1]".',
        'It says "{q}[1]."',
        'It says "{q}"<sup>1</sup>',
        'It says "{q}"<sup>[1]({a})</sup>',
        'It says "{q}" ([tides]({a})).',
        'It says "{q} ([tides]({a}))".',
        'It says "{q}" (Lee, 2020; {a}).',
        'It says "{q}" - {a}',
        'It says "{q}" — The Almanac[1]',
        'It says "{q}". Source: {a}',
        'It says ["{q}"]({a}) [and]({b}) more.',
        'It says "[{q}]({a})" and more [2].',
        'It says ["{q}"][1].',
        'It says "the tide turns\ntwice a day"\n[1]',
        '"{q}"\n\n— [The Almanac]({a})',
        '- "{q}"\n  - Source: {a}',
        '| "{q}" [1] | [2] |\n|---|---|',
        'It says "{q}" (p. 5) [1].',
        'It says"{q}"[1]',
        'It turns."{q}" [1]',
        "It says &quot;{q}&quot; [1]",
        "It says &ldquo;{q}&#x201D;[1]",
        '> **Note:** It says "{q}" [1].',
        'It says "{q} [source]({a})".',
        "<blockquote>{q}</blockquote> {a}",
        "> {q} {a}",
        "> {q} [a.example]({a})",
        "> {q} [1]",
        "> the tide turns\n> twice a day [1]",
        "> the tide turns\n>\n> twice a day\n>\n> [1]",
        '> "{q}" [1]',
        '> *"{q}"* — Lee, [The Almanac]({a})',
        '> **Lee:** "{q}" ({a})',
        "> {q} ([tides]({a}))",
        "> {q}\n> — Lee, [The Almanac]({a})",
        "> {q}\n>\n> - Lee [1]",
        "> {q}\n> Source: {a}",
        "> {q}\n— Lee [1]",
        "> {q}\n\n— Lee, {a}",
        "> {q}\n\n**Source:** [The Almanac]({a})",
        "> {q}\n\n[1]",
        "> [{q}]({a})",
        "Moons pull [2]. The almanac [1] puts it so:\n\n> {q}",
        "[The almanac]({a}) says\n> {q}\n> — Lee",
        "> The almanac [1] says:\n> {q}",
        "1. From [1]:\n   > {q}\n2. More [2]",
    ],
)
def test_a_citation_beside_a_quotation_is_direct(text):
    assert quotes(text.format(q=WORDS, a=A, b=B) + LIST) == [(WORDS, A, "direct")]


@pytest.mark.parametrize(
    "text",
    [
        'According to [1], "{q}".',
        '- "{q}"\n- [1]',
        '[1] reports that "{q}".',
        'It says "{q}", which is true [1].',
        'It says "{q}". [The almanac]({a}) agrees.',
        'It says "{q}" — which is true [1].',
        '- It says "{q}".\n\n  That is true [1].\n- More [2]',
        '| a | b |\n|---|---|\n| "{q}" | [1] |\n| x | [2] |',
        '[A review of "{q}" by Lee]({a})',
        "> **Note:** {q} [1]",
        "> **Key takeaway**: {q} [1]",
        "The almanac [1] warns:\n\n> **Warning:** {q}",
        "The almanac is good [1]. Sailors have a saying.\n\n> {q}",
        '> [!NOTE]\n> It says "{q}", I think [1].',
    ],
)
def test_a_citation_elsewhere_in_the_paragraph_is_loose(text):
    assert quotes(text.format(q=WORDS, a=A) + LIST) == [(WORDS, A, "loose")]


@pytest.mark.parametrize(
    "text",
    [
        'It says "{q}".\n\nMore [1].',
        "Text.\n\n> {q}\n\nMore [1].",
        '> "{q}"\n\n- [The almanac]({a})\n- [More]({a})',
        'More [1].\n\n"{q}"',
    ],
)
def test_a_quotation_with_no_citation_near_is_counted(text):
    answer = one(text.format(q=WORDS, a=A) + LIST)
    assert (answer.uncited_quotations, [c for c in answer.citations if c.quote]) == (1, [])


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        (r'"turn\[s\] twice \+ once a day" [1]', "turn[s] twice + once a day"),
        (r'"the `a\*b` and \(x\_1\) turn daily" [1]', r"the `a\*b` and \(x\_1\) turn daily"),
        ('"the &quot;tide&quot; and `&quot;` turn daily" [1]', 'the "tide" and `&quot;` turn daily'),
        ('"the tide [2] turns twice a day" [1]', WORDS),
        (f'"the [tide]({B}) turns twice a day" [1]', WORDS),
        (f'"the tide ([moons]({B})) turns twice a day" [1]', WORDS),
        ('"rows[2] holds the second tide here" [1]', "rows[2] holds the second tide here"),
        ('"the tide turns (which is false [1]) daily"', "the tide turns (which is false) daily"),
        ('> "Tides turn," he said, and never again. [1]', '"Tides turn," he said, and never again.'),
        ("> Tides turn. — Lee, The Almanac [1]", "Tides turn."),
        (f'"the tables are kept at {B}" [1]', f"the tables are kept at {B}"),
        ("> Tides turn — but not here [1]", "Tides turn — but not here"),
        ("> Two kinds:\n> - spring\n> - neap [1]", "Two kinds: spring neap"),
        ('> "Tides turn" (but never on a Sunday) [1]', '"Tides turn" (but never on a Sunday)'),
    ],
)
def test_the_words_of_a_quotation(text, quote):
    assert quotes(text + LIST)[0][0] == quote


def test_a_footnote_of_the_quoted_page_is_no_orphan():
    text = f'"The tide turns.[14] It does so daily.[15]" [1]{LIST}'
    assert (marked(text), quotes(text)[0][0]) == ([A], "The tide turns.[14] It does so daily.")


@pytest.mark.parametrize("text", ["> {q} [9][1]", "> {q}[9][1]", '"{q} [9]" [1]', '"{q}" [1][9]', "So [1]:\n> {q} [9]"])
def test_an_orphan_beside_a_quotation_stays_one(text):
    assert "orphaned" in marked(text.format(q=WORDS) + LIST)


def test_a_blockquote_goes_on_in_lines_without_its_mark():
    assert quotes(f"> the tide turns\ntwice a day [1]{LIST}") == [(WORDS, A, "direct")]


def test_several_markers_compete_and_each_is_reported_once():
    answer = one(f'"{WORDS}" and "{WORDS} again", they say [1][2][9].{LIST}')
    seen = [(c.url, c.quotation, c.marker_place is not None) for c in answer.citations]
    assert seen == [(A, 0, True), (B, 0, True), (A, 1, False), (B, 1, False), (None, None, False), (C, None, False)]


def test_a_blockquote_may_hold_several_passages():
    text = f"> Tides turn. [1]\n>\n> Moons pull.\n> — [2]{LIST}"
    assert quotes(text) == [("Tides turn.", A, "direct"), ("Moons pull.", B, "direct")]


def test_titles_in_entries_are_not_quotations():
    answer = one(f'Text [1].\n\n## References\n\n[1] Lee, "{WORDS}," {A}\n\nIto (2020). "{WORDS}". {B}')
    assert (answer.uncited_quotations, [c.quote for c in answer.citations]) == (0, [None, None])


@pytest.mark.parametrize("tail", [f' Quote: "{WORDS}"', f"\n> {WORDS}"])
def test_a_quotation_in_an_entry_is_checked_when_it_is_marked_as_one(tail):
    assert [quote[:2] for quote in quotes(f"Text [1].\n\n## Sources\n\n[1] {A}{tail}")] == [(WORDS, A)]


@pytest.mark.parametrize("entry", ['[^1]: "{q}." {a}', '1. "{q}." — {a}', '[1] {a} - "{q}."', '1. [Tides]({a}): "{q}"'])
def test_a_sentence_alone_in_an_entry_is_checked_loosely(entry):
    ((quote, url, tie),) = quotes("Text [1].\n\n## Sources\n\n" + entry.format(q=WORDS, a=A))
    assert (quote.rstrip("."), url, tie) == (WORDS, A, "loose")


@pytest.mark.parametrize(
    "entry",
    [
        '1. "The Tide Turns Twice a Day." {a}',
        '1. "{q}." The Almanac, {a}',
        '1. Lee. "{q}." {a}',
        '[1] {a} - "{q}..."',
        '[1]: {a} "{q}"',
        '[1. "{q}"]({a})',
        '1. ["{q}"]({a})',
    ],
)
def test_what_looks_like_a_title_in_an_entry_is_one(entry):
    answer = one("Text [1].\n\n## Sources\n\n" + entry.format(q=WORDS, a=A))
    assert (answer.uncited_quotations, [c.quote for c in answer.citations]) == (0, [None])


def test_a_cited_quotation_right_below_an_entry_is_prose():
    assert quotes(f'Text.{LIST}In short, "{WORDS}" [1].') == [(WORDS, A, "direct")]


def test_a_note_that_cites_nothing_is_no_quotation():
    answer = one(f"Tides turn [1].\n\n> **Note:** {WORDS}{LIST}")
    assert (answer.uncited_quotations, [c for c in answer.citations if c.quote]) == (0, [])


def test_a_list_without_title_or_links_is_one_only_if_it_is_cited():
    line = f'[1] Lee, "{WORDS}".'
    assert (quotes(f"Text [1].\n\n{line}"), len(quotes(f"Text.\n\n{line}"))) == ([], 1)


def test_prose_after_a_list_of_sources_is_prose():
    assert quotes(f'Sources:\n- {B}\n\nIt says "{WORDS}" ({A}).') == [(WORDS, A, "direct")]


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(InputError, match=r"r\.md:3: .* nested too deeply"):
        one("a\n\n" + ">" * 200 + " b", name="r.md")


PIECES = [
    *"[]()\"“”'`*>|\n\\<!.:#-—1 \r\t\0",
    "\n\n",
    "\n> ",
    "\n- ",
    "[1]",
    "](",
    A,
    WORDS,
    "References",
    "<sup>",
    "```",
]


@given(st.lists(st.sampled_from(PIECES), max_size=60).map("".join))
def test_any_text_is_read(text):
    assert len(read_layout(text).masked) == len(text)
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for citation in one("Text\n" + text, name="r.md").citations:
        assert citation.url or citation.source_id or citation.dangling
        assert citation.place.column <= len(lines[citation.place.line - 2])


def test_brackets_that_are_copied_from_the_page_cite_nothing_for_an_earlier_quotation():
    text = f'It says "{WORDS}" and more. Also "rows[2] holds the second tide here" [1].{LIST}'
    assert quotes(text) == [(WORDS, A, "loose"), ("rows[2] holds the second tide here", A, "direct")]
