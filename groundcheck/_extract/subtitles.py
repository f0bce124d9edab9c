"""SRT and WebVTT subtitles as running speech, with the time of each cue."""

import html
import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from .._model.document import Document, Part, UnreadableError
from .._text.decoding import decode_plain
from .._text.patterns import pattern
from .._text.writing import compose
from .plain import document_of, read_text

# <i>, <00:01.500> and {\an8}. The library would also take "< 5 and y >" for a tag.
_TAG = pattern(r"</?[A-Za-z][^<>]{0,200}>|<[0-9:.]{5,16}>|\{\\[^{}]{0,100}\}")


def read_subtitles(body: bytes, content_type: str | None) -> Document:
    text = decode_plain(body, content_type)
    if "-->" not in text:  # a tool may keep the media type of a transcript whose times it took out
        return read_text(body, content_type)
    pieces: list[str] = []
    parts: list[Part] = []
    offset, speaker = 0, None
    for cue, lines in _new_lines(_cues(text.lstrip("\ufeff \t\r\n"))):
        # Another speaker starts a paragraph, so that two people's words make no sentence.
        changes_speaker = cue.voice is not None and cue.voice != speaker
        separator = "" if not pieces else "\n\n" if changes_speaker else "\n"
        speaker = cue.voice or speaker
        words = compose("\n".join(lines))
        parts.append(Part(offset + len(separator), f"time {cue.start.partition('.')[0]}"))
        pieces += [separator, words]
        offset += len(separator) + len(words)
    return document_of("subtitles", "".join(pieces), parts=parts)


def _cues(text: str) -> list[Any]:
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    form = "vtt" if text.startswith("WEBVTT") else "srt"
    if form == "srt":  # in WebVTT a line of spaces is part of its cue
        text = "\n".join(line.rstrip() for line in text.splitlines())
    try:
        return list(webvtt.from_buffer(io.StringIO(text, newline=None), format=form).captions)
    except (MalformedCaptionError, MalformedFileError) as error:
        raise UnreadableError(f"the subtitles are damaged: {str(error).lower()}") from None


def _new_lines(cues: list[Any]) -> Iterator[tuple[Any, list[str]]]:
    """Captions that roll, as YouTube's do, start each cue with the last line of the one before."""
    shown = [_lines(cue) for cue in cues]
    repeats = [bool(lines) and lines[:1] == above[-1:] for above, lines in pairwise([[], *shown])]
    rolls = 2 * sum(repeats) >= len(cues) > 2
    for cue, lines, is_repeat in zip(cues, shown, repeats, strict=True):
        if new := lines[1:] if rolls and is_repeat else lines:
            yield cue, new


def _lines(cue: Any) -> list[str]:
    lines = html.unescape(_TAG.sub("", cue.raw_text)).split("\n")
    return [" ".join(line.split()) for line in lines if line.strip()]
