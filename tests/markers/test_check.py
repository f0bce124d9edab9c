import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundcheck._markers import check_markers, count_markers
from groundcheck._model.inputs import InputError
from groundcheck._sources import load_sources

PASSAGES = {
    "1": "The tide mill was rebuilt in 1932. Its wheel turns four times a minute. It never stops.",
    "2": "The pond holds 12,000 cubic metres and froze at -4.5 degrees.",
    "3": "New gates cost 48,000 euros.",
    "doc-4": "The roof is slate.",
    "okafor2021": "The stones are granite.",
    "4.2": "The miller keeps a log.",
}
SOURCES = [{"id": id, "text": text} for id, text in PASSAGES.items()]


def statuses(context, sources=SOURCES, **options):
    return [detail.status for detail in check_markers(context, sources, **options).details]


@pytest.mark.parametrize(
    ("marker", "ids"),
    [
        ("[1]", ["1"]),
        ("[ 1 ]", ["1"]),
        ("[1, 2]", ["1", "2"]),
        ("[1–3]", ["1", "2", "3"]),
        ("[1, p. 77]", ["1"]),
        ("\\[1\\]", ["1"]),
        ("[^1]", ["1"]),
        ("【1】", ["1"]),
        ("[Source 3]", ["3"]),
        ("[doc-4]", ["doc-4"]),
        ("(doc-4)", ["doc-4"]),
        ("(Okafor, 2021)", ["okafor2021"]),
        ("(see Okafor et al., 2021, p. 9)", ["okafor2021"]),
        ("[Okafor 2021; 2]", ["okafor2021", "2"]),
        ("Okafor (2021)", ["okafor2021"]),
        ("§4.2", ["4.2"]),
        ("§ 4.2(a)", ["4.2"]),
        ("§§ 4.2, 3", ["4.2", "3"]),
    ],
)
def test_each_style_is_mapped_and_reported_as_written(marker, ids):
    details = check_markers(f"It is old {marker}.", SOURCES).details
    assert [(d.citation_marker, d.status, d.mapped_source_id) for d in details] == [
        (marker, "verified", id) for id in ids
    ]
    assert (details[0].place.line, details[0].place.column) == (1, 11)
    assert details[0].mapped_passage_excerpt == PASSAGES[ids[0]]


@pytest.mark.parametrize("id", ["Okafor, 2021", "(Okafor, 2021)", "Okafor 2021", "okafor_2021"])
def test_an_id_may_be_spelled_like_its_marker(id):
    assert statuses("Old (Okafor, 2021; Okafor, 2022).", {"id": id, "text": "Old."}) == ["verified", "orphaned"]


@pytest.mark.parametrize(
    ("context", "confidence"),
    [
        ("Old [9].", "high"),
        ("Old [doc-9].", "high"),
        ("Old §9.1.", "high"),
        ("Old (Lindqvist & Roy, 2019).", "high"),
        ("Old [memo_7].", "medium"),
        ("Old [48213].", "medium"),
        ("Old [doc-ghost].", "medium"),
        ("Old [TODO].", "low"),
        ("Old [see above].", "low"),
        ("Old [2019].", "low"),
        ("Read rows[7] first.", "low"),
    ],
)
def test_an_orphans_confidence(context, confidence):
    (detail,) = check_markers(context, SOURCES).details
    assert (detail.status, detail.confidence, detail.mapped_source_id) == ("orphaned", confidence, None)


def test_a_marker_against_a_word_is_sure_where_that_is_the_style():
    assert check_markers("Old[1]. Tall[9].", SOURCES).details[1].confidence == "high"


@pytest.mark.parametrize(
    "context",
    [
        "",
        "Use `rows[9]`.\n\n```\nrows[9]\n```",
        "- [x] done [sic] […] [the plan](https://mill.example/plan)",
        "It opened (March, 2021) in Paris (2024) (as in 1932).",
        'He wrote "[the wheel] turns four times a minute".',
    ],
)
def test_what_is_no_marker(context):
    assert check_markers(context, SOURCES).ok
    assert check_markers(context, SOURCES, expect_citations=True).outcome == "fail"


def test_indenting_hides_nothing_and_a_fence_is_reported():
    assert statuses("<context>\n\n    Old [9].\n</context>") == ["orphaned"]
    assert check_markers("```\nOld [1].", SOURCES).notes == ["markers inside code were not checked: 1"]


@pytest.mark.parametrize(
    ("context", "expected"),
    [
        ("Rebuilt in 1933 [1].", "a"),
        ("Rebuilt in 32 [1].", "a"),
        ("It holds 12000 m3 [2].", "v"),
        ("It holds 12 [2].", "a"),
        ("\x1b[31mOld\x1b[0m [2].", "v"),
        ("It froze at 4.5 degrees [2].", "a"),
        ("Rebuilt in 1932 for 48,000 euros [1][3].", "vv"),
        ("Rebuilt in 1932 [1]. It cost 1932 euros [3].", "va"),
        ("Rebuilt in 1932. [1] It cost 48,000 euros. [3]", "vv"),
        ("Rebuilt in 1932.[1] It cost 48,001 euros.[3]", "va"),
        ("We saw 7 mills. This one is old [1].", "v"),
        ("It cost 7 euros, e.g. Dr. Roy says [3].", "a"),
        ("It cost 7 euros and\nwas rebuilt [1].", "a"),
        ("Rebuilt in 1933.\n[1]", "a"),
        ("# 7 facts\nRebuilt in 1932 [1]\nCost 48,000 [3]", "vv"),
        ("7. Rebuilt in 1932 [1]\n8. Cost 48,000 [3]", "vv"),
        ("[1] Rebuilt in 1932. [3] Cost 48,000.\n[2] Holds 12,000.", "vvv"),
        ("[1] Rebuilt in 1932 for good\n[3] Cost 1932", "va"),
        ("| Built | 1932 | [1] |\n| Cost | 7 | [3] |", "va"),
        ("建于1932年[1]。花费7欧元[3]。", "va"),
        ("Old [1](https://mill.example/77).", "v"),
        ('Its "wheel turns four times a minute" [1].', "v"),
        ('Its "wheel turns four times a minute [1]".', "v"),
        ('Its "wheel turns five times a minute" [1].', "a"),
        ('Its "wheel turns four times a minute" [3].', "a"),
        ("“Its wheel turns four times a minute. It never stops.” [1] Cost 48,000 [3].", "vv"),
        ("“Its wheel turns five times a minute. It never stops.” [1]", "a"),
        ("> Its wheel turns four\n> times a minute. [1]", "v"),
        ("> Its wheel turns five times a minute.\n> — The miller [1]", "a"),
    ],
)
def test_a_sentences_numbers_and_quotations_must_be_in_what_it_cites(context, expected):
    assert "".join(status[0] for status in statuses(context)) == expected


def test_several_different_passages_with_one_id_are_listed():
    sources = [{"id": 1, "text": text} for text in ("Oak pegs.", "Elm pegs.", "Oak\n pegs.")]
    (detail,) = check_markers("Pegs [1].", sources).details
    assert (detail.status, len(detail.candidates)) == ("ambiguous", 2)
    assert '"Oak pegs.", "Elm pegs."' in detail.issue_description
    assert statuses("Pegs [1].", [record | {"chunk": n} for n, record in enumerate(sources)]) == ["verified"]


def test_an_original_that_cannot_be_read_is_not_verified():
    assert statuses("Old [1].", {"id": 1, "status": 404}) == ["ambiguous"]


@pytest.mark.parametrize("kept", [["1"], {1}, ["[1]"], [{"ID": 1}], {"kept": [1]}, SOURCES[:1]])
def test_a_passage_that_was_not_kept_is_an_orphan(kept):
    assert statuses("Old [1, 3].", kept=kept) == ["verified", "orphaned"]


def test_keeping_nothing_is_not_keeping_everything():
    assert statuses("Old [1].", kept=[]) == ["orphaned"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("k.txt", "1\r\n2\r\n"),
        ("k.txt", "1, 2"),
        ("k.json", "[1, 2]"),
        ("k.jsonl", '{"id": 1}\n{"id": "2", "text": "Short."}'),
        ("k.jsonl", '"1"\n"2"\n'),
        ("k.csv", "Id;Note\n1;a\n2;b"),
    ],
)
def test_kept_as_a_file(tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8-sig")
    assert statuses("Old [1-3].", kept=tmp_path / name) == ["verified", "verified", "orphaned"]


def test_originals_and_survivors_as_folders(tmp_path):
    for name in ("all/a-1.txt", "all/a-2.txt", "kept/a-1.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Old.")
    assert statuses("Old [a-1][a-2].", tmp_path / "all", kept=tmp_path / "kept") == ["verified", "orphaned"]


@pytest.mark.parametrize("pattern", [r"<<(.+?)>>", r"(<<)(?P<id>\d+)>>", r"<<\d+>>", re.compile(r"<<(\d+)>>")])
def test_a_pattern_replaces_the_styles(pattern):
    details = check_markers("Old <<1>> [TODO]. Tall <<9>>.", SOURCES, pattern=pattern).details
    assert [(each.citation_marker, each.status) for each in details] == [("<<1>>", "verified"), ("<<9>>", "orphaned")]


@pytest.mark.parametrize(
    ("context", "outcomes", "critical"),
    [
        ("Old [1].", "pass pass pass pass", 0),
        ("Old [1]. " * 20 + "See [TODO].", "pass fail fail fail", 1),
        ("Old [1]. " * 19 + "See [TODO].", "fail fail fail fail", 1),
        ("Old [1]. " * 40 + "See [9].", "fail fail fail fail", 1),
        ("Rebuilt in 1933 [1].", "review review fail fail", 1),
        ("Rebuilt in 1933 [1]. See [9].", "fail fail fail fail", 2),
    ],
)
def test_risk_levels(context, outcomes, critical):
    reports = [check_markers(context, SOURCES, risk=risk) for risk in ("low", "medium", "high", "critical")]
    assert [report.outcome for report in reports] == outcomes.split()
    assert [report.overall_pass for report in reports] == [outcome != "fail" for outcome in outcomes.split()]
    assert [len(report.critical_failures) for report in reports] == [0, 0, critical, critical]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"risk": "extreme"}, "risk must be one of"),
        ({"repair": "guess"}, "repair must be one of"),
        ({"pattern": "("}, "no regular expression"),
        ({"pattern": "x*"}, "matches empty text"),
        ({"pattern": 7}, "must be a regular expression"),
        ({"context": ["Old."]}, "must be text"),
        ({"kept": [{"text": "Old."}]}, "needs an id"),
        ({"log": "no/such/log", "allow_paths": False}, "cannot name a local file"),
        ({"kept": __file__, "allow_paths": False}, "cannot name a local file"),
        ({"sources": __file__, "allow_paths": False}, "cannot name a local file"),
    ],
)
def test_misuse_raises(options, cause):
    with pytest.raises(InputError, match=cause):
        check_markers(**{"context": "Old [1].", "sources": SOURCES} | options)


def test_a_report_has_no_truth_value():
    with pytest.raises(TypeError, match=r"report\.ok"):
        bool(check_markers("", SOURCES))


PIECES = [
    *'[]()"“”`.,\n\r\0 >|-§\\^',
    "\n\n",
    "[1]",
    "[3]",
    "[9]",
    "[1, 9]",
    "[a]",
    "(Roy, 2020)",
    "Old mill ",
    "7",
    "\ud800",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from([None, "drop", "reinsert"]))
def test_any_text_gets_a_report_whose_markers_are_in_it(context, repair):
    report = check_markers(context, SOURCES, kept=[1], repair=repair)
    lines = report.context.split("\n")
    for detail in report.details:
        assert "\n".join(lines[detail.place.line - 1 :]).startswith(detail.citation_marker, detail.place.column - 1)
    assert report.to_json().encode()


@pytest.mark.parametrize(
    "context",
    [
        "The log [1] says:\n\n> {q}",
        "The log says [1]:\n> {q}",
        "The log [1] says:\n\n> The tide mill was rebuilt in 1932.\n>\n> {q}",
        'The log [1] says:\n\n"{q}"',
        "> {q}\n\n[1]",
        "> {q}\n\n— The miller [1]",
        "> {q}\n>\n> The tide mill was rebuilt in 1932.\n\nSource: [1]",
    ],
)
def test_a_blockquote_belongs_to_its_lead_in_or_attribution(context):
    assert statuses(context.format(q="Its wheel turns four times a minute.")) == ["verified"]
    assert statuses(context.format(q="Its wheel turns nine times a minute.")) == ["ambiguous"]


def test_a_blockquote_does_not_belong_to_a_neighbour_that_says_something_else():
    assert statuses("The roof is slate [doc-4].\n\n> Mills are the best of things.\n\n[1]\nIt never stops.") == [
        "verified",
        "verified",
    ]


def test_counting_markers_counts_each_id():
    assert count_markers("A [1-3]. B [9].", load_sources(SOURCES)) == 4
