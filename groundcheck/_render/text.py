"""The terminal report, in the manner of rustc: code, place, smallest differing span, next step."""

from collections.abc import Iterable, Iterator, Sequence

from .._model.finding import Finding, Result
from .._model.statuses import LinkStatus, Outcome, QuoteStatus
from . import wording
from .marks import Mark, marked_quote, page_words
from .terminal import fact, head, heading, paint, plain, tail, verdict, width

_SNIPPET_CELLS = 72  # with its gutter, a snippet fits 80 columns, so that the carets stay under their words
_PASSAGE_CELLS = 300
_MAX_MARKS = 4
_MAX_PLACES = 5
_MAX_VERIFIED = 10


def render(result: Result, colour: bool) -> str:
    open_findings = [finding for finding in result.findings if finding.outcome != Outcome.PASS]
    passed = [finding for finding in result.findings if finding.outcome == Outcome.PASS]
    links = [finding for finding in open_findings if wording.is_about_link(finding)]
    quotes = [finding for finding in open_findings if not wording.is_about_link(finding)]
    # What needs work comes last, where a terminal leaves it in view.
    sections = {
        "Passed": ["\n".join(_passed_lines(passed, colour))],
        "Links": list(_link_blocks(links, colour)),
        "Quotes": [_block([finding], colour) for finding in quotes],
    }
    blocks = []
    for title, section in sections.items():
        if any(section):
            blocks += [paint(title, "bold", colour), *section]
    blocks += ["\n".join(_run_lines(result, colour)), paint(wording.summary_line(result), result.outcome, colour)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _passed_lines(findings: Sequence[Finding], colour: bool) -> Iterator[str]:
    """The first verified quotes, and every pass that has a waiver or a note."""
    verified = 0
    for finding in findings:
        remarks = [*wording.waivers(finding), *finding.notes]
        if not remarks:
            verified += finding.quote_status == QuoteStatus.VERIFIED
            if finding.quote_status != QuoteStatus.VERIFIED or verified > _MAX_VERIFIED:
                continue
        subject = f'"{head(plain(finding.quote), 60)}"' if finding.quote else head(wording.source_of(finding), 100)
        line = " ".join(filter(None, [wording.where(finding), subject]))
        yield f"{verdict(Outcome.PASS, wording.codes(finding), colour)}: {plain(line)}"
        yield from (fact("  ", "note", remark, colour) for remark in remarks)
    if verified > _MAX_VERIFIED:
        yield f"and {wording.count(verified - _MAX_VERIFIED, 'more verified quotation')}"


def _run_lines(result: Result, colour: bool) -> Iterator[str]:
    for reason in result.reasons:
        yield f"{verdict(reason.outcome, [reason.code], colour)}: {plain(wording.answer_line(reason))}"
    for error in result.errors:
        yield f"{paint('error', 'error', colour)}: {plain(str(error))}"


def _link_blocks(findings: Sequence[Finding], colour: bool) -> Iterator[str]:
    """One block for each broken link, however often it is cited, and one for all that are not allowed."""
    groups: dict[object, list[Finding]] = {}
    refused = []
    for finding in findings:
        if finding.link_status == LinkStatus.NOT_ALLOWED:
            refused.append(finding)
        else:
            groups.setdefault((wording.source_of(finding), finding.reasons, finding.message), []).append(finding)
    yield from (_block(group, colour) for group in groups.values())
    if refused:
        yield _not_allowed_block(refused, colour)


def _not_allowed_block(findings: Sequence[Finding], colour: bool) -> str:
    first_uses: dict[str | None, Finding] = {}
    for finding in findings:
        first_uses.setdefault(finding.url, finding)
    links = wording.count(len(first_uses), "link")
    lines = [heading(Outcome.FAIL, [LinkStatus.NOT_ALLOWED], f"{links} outside the allowlist, not requested", colour)]
    lines += _places(map(_refused_link, first_uses.values()), "  ", colour)
    if options := wording.allow_options(findings):
        lines.append(fact("  ", "help", f"if you trust these hosts, add {options}", colour))
    # No `--allow` admits a denied host, so each of those keeps its own advice.
    others = dict.fromkeys(finding.help or finding.message for finding in findings if not finding.allow_entry)
    return "\n".join(lines + [fact("  ", "help", advice, colour) for advice in others])


def _refused_link(finding: Finding) -> str:
    target = wording.refused_redirect(finding)
    redirect = f", which redirects to {head(target, 100)}" if target else ""
    return f"{wording.where(finding)} {head(finding.url or '', 100)}{redirect}".strip()


def _block(findings: Sequence[Finding], colour: bool) -> str:
    finding = findings[0]
    number = str(finding.place.line or "").rjust(2)
    gutter = " " * len(number)
    lines = [heading(finding.outcome, wording.codes(finding), finding.message, colour)]
    lines += _places([wording.where(each) for each in findings], gutter, colour)
    if finding.quote is not None and not wording.is_about_link(finding):
        lines.append(paint(f"{gutter} |", "frame", colour))
        for snippet, marks in _snippets(finding):
            lines.append(f"{paint(f'{number} |', 'frame', colour)} {snippet}".rstrip())
            for mark in marks:
                carets = "^" * max(width(snippet[mark.start : mark.end]), 1)
                pointer = " " * width(snippet[: mark.start]) + paint(
                    f"{carets} {wording.difference(mark.part)}", finding.outcome, colour
                )
                lines.append(f"{paint(f'{gutter} |', 'frame', colour)} {pointer}")
    facts = [
        ("page", page_words(finding, _PASSAGE_CELLS) if finding.diff else ""),
        ("source", head(wording.source_of(finding), _PASSAGE_CELLS)),
        *wording.facts(finding),
    ]
    return "\n".join(lines + [fact(gutter, label, text, colour) for label, text in facts if text])


def _snippets(finding: Finding) -> Iterator[tuple[str, list[Mark]]]:
    """The quote with its differences marked: whole if it fits, or else in windows."""
    quote, marks = marked_quote(finding)
    marks = marks[:_MAX_MARKS]
    if not marks or width(quote) <= _SNIPPET_CELLS:
        yield head(quote, _PASSAGE_CELLS), marks
        return
    while marks:
        start = marks[0].start
        near = marks[:1] + [mark for mark in marks[1:] if width(quote[start : mark.end]) <= _SNIPPET_CELLS // 2]
        yield _window(quote, near)
        marks = marks[len(near) :]


def _window(quote: str, marks: Sequence[Mark]) -> tuple[str, list[Mark]]:
    start, end = marks[0].start, marks[-1].end
    words = head(quote[start:end], _SNIPPET_CELLS // 2)
    room = _SNIPPET_CELLS - width(words)
    before = tail(quote[:start], room - min(width(quote[end:]), room // 2))
    after = head(quote[end:], room - width(before))
    shift, last = len(before) - start, len(before + words)
    return before + words + after, [Mark(mark.start + shift, min(mark.end + shift, last), mark.part) for mark in marks]


def _places(places: Iterable[str], gutter: str, colour: bool) -> list[str]:
    known = list(dict.fromkeys(filter(None, places)))
    if len(known) > _MAX_PLACES + 1:
        known[_MAX_PLACES:] = [f"and {len(known) - _MAX_PLACES:,} more"]
    return [f"{gutter}{paint('-->', 'frame', colour)} {plain(place)}" for place in known]
