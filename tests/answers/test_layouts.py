"""Rarer ways to set out a quotation and its source, in both directions."""

import json

import pytest

import groundcheck

from .test_as_delivered import APA, FALSE, INVENTED, LIST, NEXT, NUMBERED, SOURCES, TRUE, URL, checked, codes

OFFLINE = groundcheck.Config(offline=True)
CITING = "Pears are late [1].\n\n## Sources\n\n"


@pytest.mark.parametrize(
    "layout",
    [
        *(f"It says {marked} [1]." + LIST for marked in ("``{q}''", "''{q}''", '""{q}""', "<<{q}>>", "❝{q}❞", "″{q}″")),
        "It says ``{q}'' [1] and ``{n}'' [1]." + LIST,
        *(f'It says "{{q}}" {cited}.' + NUMBERED for cited in ("〔1〕", "^1", "$^{{[1]}}$", "[Ref. 1]", "(1, p. 4)")),
        'It says "{q}" (Sample et al 2020).' + APA,
        '"{q}" — Sample, 2020' + APA,
        "> {q}\n> — Sample, 2020" + APA,
        '> "{a}," it says, "{b}" [1]' + LIST,
        '> "{a}," says Sample, "{b}."\n> — Sample [1]' + LIST,
        '> "{q}," says Sample. "{n}." [1]' + LIST,
        "> 1. {q}\n\n— [1]" + LIST,
        "> **Quote:** {q} [1]" + LIST,
        "> [!QUOTE]\n> {q} [1]" + LIST,
        "Supporting quote: {q} [1]" + LIST,
        "**Quote 1:** {q} [1]" + LIST,
        "Quote:\n{q}\nSource: {u}",
        'It says "{q}" [Source: {u}].',
        "### [Pears]({u})\n\nIt is a short guide.\n\n> {q}",
        '"{q}"\n\n— Sample, a grower\n\nSource: [1]' + LIST,
        "> {q}\n\nSample, *Pears* [1]" + LIST,
        '"{q}"\n\nThis is from the guide [1].' + LIST,
        "- url: {u}\n  quote: {q}",
        "<citation><url>{u}</url><quote>{q}</quote></citation>",
        "| Claim | Quote (verbatim) | URL |\n|-|-|-|\n| Pears are the last fruit of all | {q} | {u} |",
        '| | Pears |\n|-|-|\n| Words | "{q}" |\n| Source | [1] |' + LIST,
        'Text.\n\n    "{q}" [1]' + LIST,
        "The guide [1] says:\n\n    {q}" + LIST,
        "The guide [1] says:\n\n```\n{q}\n```" + LIST,
        'Results:\n\n    {{"url": "{u}", "quote": "{q}"}}',
        CITING + "[1] Pears. {u}. Quote: {q}",
        CITING + '[1]: {u} - "{q}"',
        CITING + '1. Sample, Pears, p. 4 ("{q}"). {u}',
        CITING + '1. Pears\n   - Key passage: "{q}"\n   - Link: {u}',
        CITING + "| # | Source | Quote |\n|-|-|-|\n| 1 | {u} | {q} |",
        "|| Quote | URL |\n|-|-|-|\n| Pears are the last fruit of all | {q} | {u} |",
        'It says "{q}" [1].\n\n## References\n\n[1] Sample, Pears.\n\n## More\n\nSo [1].\n\n## Links\n\n[1] Pears {u}',
    ],
)
def test_a_true_quotation_passes_and_a_false_one_does_not(layout):
    assert codes(checked(layout, TRUE)) == []
    assert codes(checked(layout, FALSE)) == ["misquoted"]
    assert checked(layout, INVENTED).outcome != "pass"


@pytest.mark.parametrize(
    "cited", ["<cite>1</cite>", "(`{u}`)", "①", "(see note 1)", "[@sample]", "(orchard.example/notes)"]
)
def test_a_citation_that_cannot_be_followed_is_unresolved(cited):
    assert codes(checked(f'It says "{{q}}" {cited}.', FALSE)) == ["unresolved"]


def test_a_later_list_of_other_works_lends_no_link():
    layout = 'It says "{q}" [1].\n\n## Sources\n\n[1] Pears.\n\n## Two\n\nSo [1].\n\n## Sources\n\n[1] Cellars {o}'
    assert codes(checked(layout, TRUE)) == ["unresolved"]


@pytest.mark.parametrize(
    "layout",
    [
        'Click "Save as a new file now" (Ctrl+S).',
        "The guide [1] says:\n\n```\npress --slow 40 | tee the whole log\n```" + LIST,
        "Run it [1]:\n\n    start the press and wait a while" + LIST,
        "| Quote | Source |\n|-|-|\n| None | [1] |\n\n| A | B |\n|-|-|\n| Pears are the last fruit | [1] |" + LIST,
        "The fair was held in the old barn — Paris 2024",
        CITING + '[1]: {u} "Pears and the time they take"',
    ],
)
def test_honest_prose_passes(layout):
    assert codes(checked(layout)) == []


@pytest.mark.parametrize(
    "layout",
    [
        'In "Growing pears on a cold wall" [1], Sample explains.',
        '["How to grow pears on a wall"]({u}) is useful.',
        'The guide never says "{q}" [1].',
        "> TL;DR: pears are later than you think [1].",
    ],
)
def test_what_is_not_given_as_the_sources_words_is_review(layout):
    assert checked(layout + LIST, FALSE).outcome == "review"


def test_an_attributed_question_is_no_title():
    assert checked('It says "Why the pears ripen late is unknown" [1].' + LIST).outcome == "fail"


def test_a_repeated_key_hides_nothing():
    good = json.dumps({"url": URL, "quote": NEXT})
    report = groundcheck.check(f'{{"url": "{URL}", "quote": "{FALSE}", "quote": "{TRUE}"}}\n{good}', SOURCES)
    assert ["'quote' twice" in error.message for error in report.errors] == [True]
    assert len(report.findings) == 1
    assert groundcheck.check(f'{{"n": 1, "n": 2, "url": "{URL}", "quote": "{TRUE}", "quote": "{TRUE}"}}', SOURCES).ok


@pytest.mark.parametrize(
    "shape",
    [
        lambda quote: {"answer": f'It says "{quote}" [2].', "references": {"2": URL}},
        lambda quote: {"answer": f'It says "{quote}" [S2].', "sources": {"S2": {"url": URL}}},
        lambda quote: [{"url": URL, "supporting_sentence": quote}],
    ],
)
def test_records_of_other_shapes(shape):
    assert codes(groundcheck.check(shape(TRUE), SOURCES, config=OFFLINE)) == []
    assert codes(groundcheck.check(shape(FALSE), SOURCES, config=OFFLINE)) == ["misquoted"]


def test_a_folder_is_checked_without_its_sources_and_earlier_results(cli, tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/notes.html").write_text(f'<p>{TRUE}. <a href="https://ads.example/">More</a></p>')
    answer = tmp_path / "report.md"
    options = ["--sources", str(tmp_path / "pages"), "--offline", "--no-cache"]
    answer.write_text(f'It says "{FALSE}" [notes.html].')
    kept = ["--bundle", str(tmp_path / "run"), "--also", "html", str(tmp_path / "earlier.html")]
    assert cli("check", str(tmp_path), *options, *kept).returncode == 1
    answer.write_text(f'It says "{TRUE}" [notes.html].')
    result = cli("check", str(tmp_path), *options, "--format", "json")
    assert (result.returncode, len(json.loads(result.stdout)["skipped"])) == (0, 3)


def test_a_tool_call_whose_records_are_cut_off_is_unread():
    call = {"function": {"name": "cite", "arguments": json.dumps({"url": URL, "quote": FALSE})[:-2]}}
    message = {"content": f'It says "{TRUE}" ({URL}).', "tool_calls": [call]}
    assert groundcheck.check({"choices": [{"message": message}]}, SOURCES).outcome == "review"
