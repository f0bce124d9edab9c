import json

import pytest

from groundcheck import Config, check

A, B, GONE = "https://kiln.example/a", "https://kiln.example/b", "https://kiln.example/glaze-guide"
ON_A, ON_B = "The kiln burns for three whole days", "The jars cool for one more week"
SOURCES = [
    {"url": A, "id": "1", "text": f"{ON_A}."},
    {"url": B, "id": "2", "text": f"{ON_B}."},
    {"url": GONE, "status": 404, "archived": False},
    {"url": "https://kiln.example/glaze-guides", "text": "Glazes."},
    {"url": "https://kiln.example/walled", "status": 403},
]


def run(answer, sources=SOURCES, **settings):
    return check(answer, sources, config=Config(offline=True, **settings))


def verdicts(report):
    return [(each.link_status, each.quote_status, each.outcome) for each in report.findings]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"url": A, "quote": ON_A}, ("ok", "verified", "pass")),
        ({"url": f" {A}?utm_source=x#top "}, ("ok", None, "pass")),
        ({"source_id": "2", "quote": ON_B}, ("ok", "verified", "pass")),
        ({"url": A, "quote": ""}, ("ok", "not_found", "fail")),
        ({"url": A, "quote": "The kiln ... whole days"}, ("ok", "edited", "review")),
        ({"url": A, "quote": "a " * 20_000}, ("unreadable", "unchecked", "review")),
        ({"source_id": "9", "quote": ON_A}, ("orphaned", "unchecked", "fail")),
        ({"url": "ftp://kiln.example/a"}, ("invalid", None, "fail")),
        ({"url": "https://other.example/", "quote": ON_A}, ("not_allowed", "unchecked", "fail")),
        ({"url": "https://docs.python.org/3/", "quote": ON_A}, ("unreachable", "unchecked", "review")),
        ({"url": GONE, "quote": ON_A}, ("fabricated", "unchecked", "fail")),
    ],
    ids=lambda value: str(value)[:40],
)
def test_one_citation(record, expected):
    assert verdicts(run([record])) == [expected]


def test_an_id_without_any_sources_is_unresolved():
    assert verdicts(run([{"source_id": "1"}], None)) == [("unresolved", None, "review")]


def test_only_sources_fails_what_was_not_retrieved_and_suggests_what_was():
    (finding,) = run([{"url": "https://kiln.example/glaze-guidez"}], only_sources=True).findings
    assert (finding.link_status, finding.suggestion) == ("unretrieved", "https://kiln.example/glaze-guides")


def test_a_quote_from_another_source_of_the_same_answer_is_misattributed():
    records = [
        {"url": A, "quote": ON_B, "answer_id": "x"},
        {"url": B, "answer_id": "x"},
        {"url": A, "quote": ON_B, "answer_id": "y"},
    ]
    first, _, other_answer = run(records).findings
    assert (first.quote_status, first.found_in, other_answer.quote_status) == ("misattributed", B, "not_found")


@pytest.mark.parametrize(("sources", "status"), [(50, "misattributed"), (51, "not_found")])
def test_misattribution_is_sought_among_at_most_50_sources(sources, status):
    pages = [{"id": f"s{number}", "text": ON_B if number == 1 else "Other."} for number in range(sources)]
    records = [{"source_id": page["id"], "quote": ON_B if page["id"] == "s0" else None} for page in pages]
    assert run(records, pages).findings[0].quote_status == status


def test_of_several_markers_the_best_source_keeps_the_quotation():
    report = run(f'It says "{ON_B}" [1][2].')
    assert {each.marker: each.quote_status for each in report.findings} == {"[1]": None, "[2]": "verified"}


def test_a_quotation_is_not_accused_while_one_of_its_sources_is_unread():
    report = run(f'It says "{ON_B}" [1][2].\n\nReferences\n\n[1] {A}\n[2] https://kiln.example/walled\n')
    assert report.outcome == "review"


def test_a_loose_citation_fails_only_for_a_near_miss():
    far = run('The book "Fire and Clay Through the Ages" is long. Kilns are slow [1].')
    near = run('They write "The kiln burns for nine whole days" there. Kilns are slow [1].')
    assert [reason.code for each in far.findings for reason in each.reasons] == ["loose_citation"]
    assert (far.outcome, near.outcome) == ("review", "fail")


def test_a_text_fragment_that_misses_is_only_a_note():
    found, missed = run([{"url": f"{A}#:~:text=kiln%20burns"}, {"url": f"{A}#:~:text=kiln%20melts"}]).findings
    assert (found.notes, len(missed.notes), missed.outcome) == ((), 1, "pass")


def test_an_answer_without_citations_or_quotes():
    assert (run("No links here.").outcome, run("No links here.").reasons[0].code) == ("review", "nothing_checked")
    assert run("No links here.", accept=["nothing_checked"]).ok
    assert [reason.code for reason in run([{"url": A}], require_quotes=True).reasons] == ["no_quotes"]
    assert run([{"url": A}] * 2_500 + [{"url": A, "quote": ON_A}], require_quotes=True).ok


def test_accept_and_baseline_waive_and_show():
    records = [
        {"url": A, "quote": "The kiln ... whole days"},
        {"url": A, "quote": "nine  days"},
        {"url": A, "quote": "ten days"},
    ]
    report = run(records, accept=["edited"], baseline=[(A + "#top", "nine days")])
    assert [(each.outcome, each.reasons[0].waived_by) for each in report.findings] == [
        ("pass", "accept"),
        ("pass", "baseline"),
        ("fail", None),
    ]


def test_a_broken_record_is_an_error_and_the_others_are_checked():
    report = run("\n".join([json.dumps({"url": A, "id": [1]}), "{broken", json.dumps({"url": B})]))
    assert ([each.id for each in report.findings], report.errors[0].place.line, report.ok) == ([[1], None], 2, False)


def test_findings_keep_their_order_across_windows():
    records = [{"id": number, "url": (A, B)[number % 2], "quote": ON_A} for number in range(7_000)]
    findings = run(records).findings
    assert [(each.id, each.outcome) for each in findings] == [
        (number, ("pass", "fail")[number % 2]) for number in range(7_000)
    ]


def test_a_page_is_fetched_once_whatever_its_quotes_fragments_and_tracking(site):
    url = site.add("/a", f"<p>{ON_A}.</p>")
    records = [{"url": f"{url}?utm_source={number}#part{number}", "quote": ON_A} for number in range(4_500)]
    assert check(records, allow=[site.host], config=Config(archive_url="")).ok
    assert site.requests == ["/a"]


def test_a_dead_link_is_checked_against_its_capture(site, archive):
    url = archive.capture(site.url("/old"), f"<p>{ON_A}.</p>")
    report = check(
        [{"url": url, "quote": ON_A}, {"url": url, "quote": ON_B}], allow=[site.host], config=Config(**archive.options)
    )
    assert [[reason.code for reason in each.reasons] for each in report.findings] == [
        ["dead"],
        ["dead", "capture_miss"],
    ]
    assert (report.outcome, report.findings[0].quote_status, report.findings[0].origin) == (
        "review",
        "verified",
        "archive",
    )


@pytest.mark.parametrize(
    ("answer", "url"),
    [
        ([{"url": f"<{A}>"}], A),
        ([{"url": f"[the kiln]({A})"}], A),
        ("See https://kiln.example/wiki/Fire! for more.", "https://kiln.example/wiki/Fire!"),
        (f"See {A}!", A),
        ("{broken\n" + json.dumps({"url": A}), A),
    ],
)
def test_a_url_is_read_as_it_was_meant(answer, url):
    assert [each.url for each in run(answer).findings] == [url]


def test_a_baseline_holds_whatever_the_form_of_its_accents():
    assert run([{"url": A, "quote": "caf\u00e9"}], baseline=[(A, "cafe\u0301")]).ok
