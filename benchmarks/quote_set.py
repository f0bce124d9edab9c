"""Labelled quotes and their HTML pages: read from a folder, or generated."""

import json
import random
from dataclasses import dataclass, field
from pathlib import Path

_SYLLABLES = [consonant + vowel for consonant in "bcdfghklmprstvw" for vowel in ("a", "e", "i", "o", "u", "an", "er")]
_COMMON = ["the", "of", "and", "in", "to", "a", "is", "for", "with", "that"]


@dataclass
class LabelledPage:
    html: bytes
    content_type: str = "text/html; charset=utf-8"
    honest: list[str] = field(default_factory=list)
    altered: list[str] = field(default_factory=list)


def read_set(folder: Path) -> list[LabelledPage]:
    """sources.jsonl has `url` and `html` or `path`; cases.jsonl has `url`, `quote` and `expect`."""
    pages = {}
    for source in _records(folder / "sources.jsonl"):
        content_type = source.get("content_type") or ""
        if "html" in source:
            pages[source["url"]] = LabelledPage(source["html"].encode())
        elif "path" in source and ("html" in content_type or source["path"].endswith((".html", ".htm"))):
            pages[source["url"]] = LabelledPage((folder / source["path"]).read_bytes(), content_type or "text/html")
    for case in _records(folder / "cases.jsonl"):
        if (page := pages.get(case["url"])) and case["expect"] in ("verified", "fail"):
            (page.honest if case["expect"] == "verified" else page.altered).append(case["quote"])
    return list(pages.values())


def _records(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def generate_page(seed: int, paragraphs: int, quotes: int) -> LabelledPage:
    """An article with navigation, scripts, links and footnotes. Three quotes in five are honest."""
    rng = random.Random(seed)
    sentences = [_sentence(rng) for _ in range(paragraphs * 4)]
    marked = [_marked_up(rng, sentence, number) for number, sentence in enumerate(sentences, 1)]
    body = "".join(
        f'<div class="text"><p>{" ".join(marked[at : at + 4])}</p></div>\n' for at in range(0, len(marked), 4)
    )
    menu = "".join(f'<li class="item"><a href="/{word}">{word}</a></li>' for word in _words(rng, paragraphs))
    script = json.dumps({"state": _words(rng, paragraphs * 10)})
    html = f"<!doctype html><title>Article {seed}</title><script>{script}</script><ul>{menu}</ul>{body}"
    page = LabelledPage(html.encode())
    for index in range(quotes):
        first = rng.randrange(len(sentences) // 4) * 4 + rng.randrange(3)
        words = [word for sentence in sentences[first : first + rng.choice((1, 1, 2))] for word in sentence]
        words = words[rng.randrange(3) :]
        if index % 5 < 3:
            page.honest.append(" ".join(words))
        else:
            page.altered.append(" ".join(_altered(rng, words)))
    return page


def _words(rng: random.Random, count: int) -> list[str]:
    return [
        rng.choice(_COMMON) if rng.random() < 0.3 else "".join(rng.choices(_SYLLABLES, k=rng.randint(2, 4)))
        for _ in range(count)
    ]


def _sentence(rng: random.Random) -> list[str]:
    words = _words(rng, rng.randint(12, 24))
    words[rng.randrange(4, 10)] = str(rng.randrange(10, 9999))
    return [words[0].capitalize(), *words[1:-1], words[-1] + "."]


def _marked_up(rng: random.Random, sentence: list[str], number: int) -> str:
    words = list(sentence)
    linked = rng.randrange(len(words) - 1)
    words[linked] = f"""<a href="/wiki/{words[linked]}" data-rule='{{"a": "b > c"}}'>{words[linked]}</a>"""
    note = f'<sup class="reference"><a href="#note-{number}">[{number % 900 + 1}]</a></sup>'
    return " ".join(words) + (note if rng.random() < 0.3 else "")


def _altered(rng: random.Random, words: list[str]) -> list[str]:
    number = next(index for index, word in enumerate(words) if word.isdigit())
    before, after = words[:number], words[number + 1 :]
    return rng.choice(
        [
            [*before, str(int(words[number]) + 1), *after],
            [*before, "not", words[number], *after],
            [*before, *after],
            [*before, words[number][:-1]],
        ]
    )
