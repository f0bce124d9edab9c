"""`check` and `markers` read one text with one grammar."""

import re

import pytest
from hypothesis import example, given, seed
from hypothesis import strategies as st

import groundcheck
from groundcheck._answers.report.context import read_context
from groundcheck._markers.originals import Originals
from groundcheck._model.draft import MarkerKind
from groundcheck._sources import load_sources

from ..answers.helpers import marked, one, quotes
from .test_check import PIECES, SOURCES

STYLES = [
    *("[1]", "[9]", "[1, 9]", "[1-3]", "\\[2\\]", "[^1]", "[^note]", "[[2]]", "【3】", "［1］", "[2, p. 7]"),
    *("<sup>1,2</sup>", "[Source 3]", "(Source 2)", "[cite: 1]", "[doc-4]", "[Doc-4]", "[doc-9]", "(doc-4)"),
    *("(Okafor, 2021)", "(Okafor, 2021; Roy, 2019)", "[Okafor 2021; 2]", "Okafor (2021)", "§4.2", "§ 4.2(a)"),
    *("【3†L7-L9】", "citeturn0search1"),
]
FRAMES = ["It is old {}. ", "It is old. {} ", "\n\n- Old {}\n\n", "\n\n## Old {}\n\n", "Use `{}`. ", "<!-- {} --> "]
PROSE = st.lists(st.builds(str.format, st.sampled_from(FRAMES), st.sampled_from(STYLES)), max_size=6).map("".join)
LISTS = [
    "\n\nWorks cited\n\n1. https://a.example/p\n",
    "\n\n[2] https://b.example/p\n",
    "\n\n## Sources\n\n",
    *("\n1. ", "\n[1] ", "\n[^1]: ", "\nRoy, A. (2019). Mills. "),
    *("mill.1 ", "mill (1). ", "(ibid.)", "https://c.example "),
]
LAYOUTS = ['"the mill is very old" ', '"the mill is very ', "(Reuters)", "[Source: a blog]", "\n> ", "\n- ", "\n\n    "]
FRAGMENTS = st.one_of(*map(st.sampled_from, (PIECES, STYLES, LISTS, LAYOUTS)), st.text(max_size=3))
ANYTHING = st.lists(FRAGMENTS, max_size=30).map("".join)


def located(draft, markers):
    places = [(draft.place_of(marker.start), draft.text[marker.start : marker.end]) for marker in markers]
    return {(place.line, place.column, written) for place, written in places}


def seen_by_check(text, name="r.md"):
    answer = one(text, SOURCES, name=name)
    spans = {citation.marker_span for citation in answer.citations if citation.marker}
    return located(
        answer.draft, (each for each in answer.draft.markers if each.keys and (each.start, each.end) in spans)
    )


def seen_by_markers(text):
    details = groundcheck.check_markers(text, SOURCES).details
    return {(detail.place.line, detail.place.column, detail.citation_marker) for detail in details}


@seed(11)
@given(PROSE)
def test_both_see_the_same_markers(text):
    assert seen_by_check(f"Mills. {text}") == seen_by_markers(f"Mills. {text}")


@seed(11)
@given(ANYTHING)
@example('"The mill[^note] is very old indeed"')
@example("It is an old mill (1).\n\n[1] https://a.example/p")
@example('It says "the mill is very old" (Reuters)\n[^1]: A note')
@example('\n\n## Sources\n\n1. Quote: "the mill is very old"')
def test_in_any_text_both_see_the_same_markers_but_for_labels_and_doubtful_brackets(text):
    """These are the differences that docs/markers.md names. A context is plain text, so indented lines are prose."""
    text = "Mills. " + re.sub(r"[\0-\x08\x0e-\x1f\ud800]", "", text)  # or `check` refuses it as binary
    report = one(text, SOURCES, name="r.txt").draft
    context = read_context(report.text, None, Originals(load_sources(SOURCES)))
    by_check, by_markers = seen_by_check(text, "r.txt"), seen_by_markers(report.text)

    # `markers` reads a reference entry as a labelled passage, and also weighs what is only shaped like a marker.
    in_entries = located(context, (each for each in context.markers if report.is_in_entry(each.start, each.end)))
    doubtful = located(context, (m for m in report.markers + context.markers if m.kind is MarkerKind.DOUBTFUL))
    # `check` cites a quotation in an entry by that entry's own key.
    entry_starts = {entry.start for entry in report.entries}
    own_keys = located(report, (each for each in report.markers if each.start in entry_starts))

    cited = by_check - own_keys
    only_in_a_context = (in_entries | doubtful) - cited
    assert by_markers - only_in_a_context == cited


@pytest.mark.parametrize("style", STYLES)
def test_each_style_is_seen(style):
    assert seen_by_check(f"It is old {style}.") == seen_by_markers(f"It is old {style}.") == {(1, 11, style)}


@pytest.mark.parametrize("words", ["under §4.2 the miller keeps a log", "as Okafor (2021) found, it is granite"])
def test_a_marker_that_reads_as_words_stays_in_a_quotation(words):
    assert quotes(f'It says "{words}" [1].', SOURCES) == [(words, "1", "direct")]


def test_a_section_sign_does_not_cite_a_source_that_is_only_numbered():
    assert marked("See §3 of the act (Section 2).", SOURCES) == []


def test_brackets_that_close_a_blockquote_are_no_insertion():
    details = groundcheck.check_markers("> It never stops. [TODO]", SOURCES).details
    assert [(detail.citation_marker, detail.status) for detail in details] == [("[TODO]", "orphaned")]
