import tomllib

import pytest

from groundcheck._audit.mutation.cases import CaseQuote
from groundcheck._audit.mutation.figures import FIGURE_CHANGES
from groundcheck._audit.mutation.operators import OPERATORS
from groundcheck._audit.mutation.report import GateTrial, MutationReport
from groundcheck._audit.mutation.spellings import RESPELLINGS
from groundcheck._model.statuses import Outcome

from .conftest import ROOT

CASES = ROOT / "mutation_cases"
FROM_MARKUP = ("not_text", "hidden_words", "power_flattened")
SENTENCE = "The northern bridge was not opened until 1931."


@pytest.mark.parametrize("seed", range(3))
def test_our_gate_refuses_nothing_honest_and_lets_no_mutant_by(run, seed):
    code, report, _ = run("mutate", CASES, "--seed", seed, "--samples", 20)
    assert (code, report["refused"], report["surviving"]) == (0, [], [])
    assert report["operators"].keys() == {*OPERATORS, *FROM_MARKUP, *FIGURE_CHANGES, "stated", "stated_review"}
    assert report["spellings"].keys() == {*RESPELLINGS, "plain", "footnotes_dropped", "stated", "claim_as_written"}
    assert report["operators"]["stated_review"]["fail"] == 0


def test_a_fuzzy_gate_is_caught(run):
    code, report, _ = run("mutate", CASES, "--gate", "examples.audit.gates:fuzzy")
    assert code == 1
    assert {"digit_changed", "negation_dropped", "unit_changed"} <= {each["operator"] for each in report["surviving"]}


def test_a_substring_gate_is_caught_both_ways(run):
    code, report, _ = run("mutate", CASES, "--gate", "examples.audit.gates:substring")
    surviving = {each["operator"] for each in report["surviving"]}
    assert code == 1
    assert {"word_cut_at_start", "number_cut_at_end", "hidden_words", "not_text"} <= surviving
    assert "digit_changed" not in surviving
    assert "footnotes_dropped" in {each["operator"] for each in report["refused"]}


def test_mistakes_are_grouped_by_cause_and_each_example_shows_it(run):
    _, report, _ = run("mutate", CASES, "--gate", "examples.audit.gates:substring")
    counts = [group["count"] for group in report["causes"]]
    assert counts == sorted(counts, reverse=True)
    assert sum(counts) == len(report["refused"]) + len(report["surviving"])
    examples = {group["cause"]: group["example"] for group in report["causes"]}
    cuts = [each for each in report["surviving"] if each["cause"] == "word_cut_at_end"]
    assert examples["word_cut_at_end"] == min(cuts, key=lambda each: len(each["quote"] + each["original"]))
    assert "<sup" in examples["footnotes_dropped"]["html"]
    assert "[" in examples["footnotes_kept"]["original"]
    assert examples["not_text"]["quote"] in examples["not_text"]["html"]
    assert not [name for name in (*report["operators"], *report["spellings"]) if name.startswith("claim")]


def test_a_respelling_is_not_blamed_for_a_sentence_that_is_refused_anyway(run, tmp_path):
    (tmp_path / "page.html").write_text("<p>The mill ground oats &amp; barley for the whole valley.</p>")
    _, report, _ = run("mutate", "--pages", "page.html", "--gate", "examples.audit.gates:substring")
    [group] = [group for group in report["causes"] if group["kind"] == "refused"]
    assert (group["cause"], group["count"]) == ("plain", len(report["refused"]))
    assert "&amp;" in group["example"]["html"]


def test_a_page_on_which_a_gate_fails_is_named_first(cli, tmp_path):
    (tmp_path / "mine.py").write_text("def gate(html, quote): return html.index('bridge') > 0")
    (tmp_path / "a.html").write_text(f"<p>{SENTENCE}</p>")
    (tmp_path / "b.html").write_text("<p>The weir is shut today.</p>")
    done = cli("mutate", "--pages", "a.html", "b.html", "--gate", "mine:gate")
    worst = done.stdout.partition("worst pages\n")[2].splitlines()
    assert done.returncode == 1
    assert worst[0].startswith("  b.html: mine:gate, given b.html, raised ValueError")
    assert worst[1].startswith("  a.html: 0 refused, ")


def test_rules_that_miss_a_changed_figure_are_caught(run, tmp_path, monkeypatch):
    (tmp_path / "page.html").write_text("<p>The northern bridge carried 164,000 carts in 1931 alone.</p>")
    code, report, _ = run("mutate", "--pages", "page.html")
    assert (code, [report["operators"][name]["fail"] for name in FIGURE_CHANGES]) == (0, [1, 1, 1])
    monkeypatch.setattr("groundcheck._claims.page.hold_numbers", lambda *_, **__: [])
    code, report, _ = run("mutate", "--pages", "page.html")
    assert (code, {each["operator"] for each in report["surviving"]}) == (1, set(FIGURE_CHANGES))
    assert report["surviving"][0]["quote"] == "The northern bridge carried 564,000 carts in 1931 alone."


def test_digits_in_an_address_are_no_figures(run, tmp_path):
    (tmp_path / "page.html").write_text("<p>The survey is kept at https://maps.example/2105.00076 for all.</p>")
    assert not FIGURE_CHANGES.keys() & run("mutate", "--pages", "page.html")[1]["operators"].keys()


def test_gates_that_always_say_the_same_are_caught(cli, tmp_path):
    (tmp_path / "mine.py").write_text("def no(html, quote): return False\ndef yes(html, quote): return True\n")
    (tmp_path / "page.html").write_text(f"<p>{SENTENCE}</p>")
    refusing = cli("mutate", "--pages", "page.html", "--gate", "mine:no")
    assert refusing.returncode == 1
    assert "fail[refused]: plain: the quote must pass, but the gate said False" in refusing.stdout
    assert "4 of 4 honest quotes refused, 0 of" in refusing.stdout
    passing = cli("mutate", "--pages", "page.html", "--gate", "mine:yes")
    assert passing.returncode == 1
    assert "quote: The northern bridge was opened until 1931." in passing.stdout


def test_our_gate_passes_as_a_users_gate_too(run, tmp_path):
    source = (
        "import groundcheck\ndef ok(html, quote): return groundcheck.extract(html).find(quote).status == 'verified'"
    )
    (tmp_path / "wrapped_gate.py").write_text(source)
    assert run("mutate", CASES, "--gate", "wrapped_gate:ok", "--samples", 1)[0] == 0


@pytest.mark.parametrize(
    ("expected", "wrong"), [("pass", {"review", "fail"}), ("review", {"pass"}), ("fail", {"pass", "review"})]
)
def test_what_counts_as_a_mistake(expected, wrong):
    for outcome in Outcome:
        report = MutationReport("gate", 0)
        report.add(GateTrial("case", CaseQuote("stated", Outcome(expected), "words"), outcome, ""))
        assert report.outcome == ("fail" if outcome in wrong else "pass")


def test_a_page_that_is_skipped_for_want_of_samples_says_so(run, tmp_path):
    (tmp_path / "page.html").write_text("<p>The lock is still in use.</p>")
    code, report, _ = run("mutate", "--pages", "page.html", "--samples", 0)
    assert code == 3 and "--samples 0" in report["skipped"][0]["reason"]


def test_the_seed_decides_the_mutants(run, tmp_path):
    (tmp_path / "lenient.py").write_text("def yes(html, quote): return True")
    first, again, other = (
        run("mutate", CASES / "news.toml", "--gate", "lenient:yes", "--seed", seed)[1]["surviving"]
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_change_that_makes_another_sentence_of_the_page_is_no_mutant(run, tmp_path):
    sentences = [f"The gauge at the weir read {sign}{digit} degrees." for digit in range(10) for sign in ("", "-")]
    sentences += ["The weir is not in use.", "The weir is in use.", "It was very very cold that night."]
    (tmp_path / "page.html").write_text("".join(f"<p>{sentence}</p>" for sentence in sentences))
    code, report, _ = run("mutate", "--pages", "page.html", "--samples", 50)
    assert (code, report["surviving"]) == (0, [])
    assert not {"digit_changed", "sign_added", "sign_dropped", "negation_dropped"} & report["operators"].keys()
    assert report["operators"]["digit_added"]["tried"] == 20


def pdf_of(*lines):
    text = " T* ".join(f"({line}) Tj" for line in lines)
    stream = f"BT /F 12 Tf 14 TL 72 500 Td {text} ET"
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources{font}>>",
        f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def test_pages_may_be_html_text_or_pdf_and_unreadable_ones_are_named(run, tmp_path):
    pages = tmp_path / "pages"
    pages.mkdir()
    (pages / "a.html").write_bytes(f"<meta charset=latin1><p>Café owners agree. {SENTENCE}".encode("latin-1"))
    (pages / "b.txt").write_text(SENTENCE)
    (pages / "c.pdf").write_bytes(pdf_of("The northern bridge was not com-", "pleted until 1931."))
    (pages / "d.pdf").write_bytes(b"%PDF-1.4 broken")
    code, report, _ = run("mutate", "--pages", "pages")
    assert (code, report["summary"]["cases"]) == (0, 3)
    assert report["spellings"]["optional_text_kept"]["tried"] == 1
    assert report["skipped"] == [{"page": "pages/d.pdf", "reason": "the PDF is damaged"}]


def test_an_exponent_in_a_pdf_is_not_quoted_flat(run, tmp_path):
    raised = "The pond holds about 10) Tj 5 Ts /F 8 Tf (4) Tj 0 Ts /F 12 Tf ( tonnes of water."
    (tmp_path / "a.pdf").write_bytes(pdf_of(raised, SENTENCE))
    code, report, _ = run("mutate", "--pages", "a.pdf")
    assert (code, report["spellings"]["plain"]["tried"]) == (0, 1)


def test_a_number_that_could_be_a_footnotes_label_needs_only_review(run, tmp_path):
    words = "It was first seen by Orlam et al."
    (tmp_path / "a.html").write_text(f'<p>{words} 2015 too.</p><p>{words}<sup><a href="#n">6</a></sup> here.</p>')
    reports = [run("mutate", "--pages", "a.html", "--seed", seed)[1] for seed in range(4)]
    assert not any(report["surviving"] for report in reports)
    assert any(report["operators"]["number_cut_at_end"]["review"] for report in reports)


def test_a_run_that_tests_nothing_does_not_pass(run, tmp_path):
    (tmp_path / "page.html").write_text("<p>Hello</p>")
    assert run("mutate", "--pages", "page.html")[0] == 3


def test_the_working_folders_cases_come_before_our_own(cli, tmp_path):
    assert "groundcheck's own cases were used" in cli("mutate", "--samples", 0).stdout
    (tmp_path / "mutation_cases").mkdir()
    (tmp_path / "mutation_cases" / "page.html").write_text(f"<p>{SENTENCE}</p>")
    (tmp_path / "mutation_cases" / "a.toml").write_text('path = "page.html"\naltered = ["The northern bridge"]')
    done = cli("mutate")
    assert done.returncode == 1
    assert "fail[surviving]: stated: the quote must fail, but the gate said verified" in done.stdout


def test_the_wheel_ships_the_cases():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert wheel["force-include"]["mutation_cases"] == "groundcheck/mutation_cases"


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("html = 'x'\nhonest = [1 2]", "case.toml:2:13: not valid TOML"),
        ("html = 'x'\ngood = []", "case.toml: unknown key 'good'"),
        ("html = 'x'\nhonest = 'x'", "honest must be a list of quotes"),
        ("html = 'x'\ntext = 'x'", "exactly one of html, text and path"),
        ("honest = []", "exactly one of html, text and path"),
        ("chunks = []", "chunks must be a list of texts"),
        ("markdown = 3", "markdown must be a string"),
        ("path = 'gone.html'", "case.toml: cannot read gone.html"),
    ],
)
def test_a_broken_case_is_named(run, tmp_path, case, message):
    (tmp_path / "case.toml").write_text(case)
    code, _, errors = run("mutate", ".")
    assert code == 2
    assert message in errors
