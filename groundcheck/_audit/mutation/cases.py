"""Cases: a page, and the quotes that its author vouches for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..._api.settings import toml_tables
from ..._model.document import UnreadableError
from ..._model.inputs import Input, InputError, Place
from ..._model.statuses import Outcome
from ..._records import decode_text
from ..._text.writing import without_surrogates
from ..pages import SavedPage, page_files, read_chunked_page, read_page

FOLDER = "mutation_cases"

_QUOTE_LISTS = {"honest": Outcome.PASS, "altered": Outcome.FAIL, "review": Outcome.REVIEW}
_CONTENT_TYPES = {"html": "text/html", "text": "text/plain", "markdown": "text/markdown"}
_PAGE_KEYS = (*_CONTENT_TYPES, "chunks", "path")
_NOT_FOR_OTHER_GATES = {"markdown": "Markdown", "chunks": "a source in chunks"}


class CaseQuote(NamedTuple):
    operator: str
    expected: Outcome  # `review` means that it must not pass
    text: str
    original: str = ""  # the page's sentence
    html: str = ""  # the same with its markup, or the markup that the words were taken from
    plain: str = ""  # of an honest quote: its words without the respelling or the footnotes
    is_claim: bool = False  # put to the rules for claims, not to the gate for quotes


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    page: SavedPage
    stated: tuple[CaseQuote, ...] = ()
    form: str = ""  # the key that gave its page

    @property
    def unfit_as_html(self) -> str | None:
        """What the page is, if it would mean something else to a gate that is given HTML."""
        return "a PDF" if self.page.document.kind == "pdf" else _NOT_FOR_OTHER_GATES.get(self.form)


class Skipped(NamedTuple):
    name: str
    reason: str


def default_cases() -> tuple[Path, bool]:
    """The folder, and whether it is groundcheck's own: inside the package in a wheel, beside it in a clone."""
    if Path(FOLDER).is_dir():
        return Path(FOLDER), False
    package = Path(__file__).parents[2]
    return (package if (package / FOLDER).is_dir() else package.parent) / FOLDER, True


def case_files(path: Path) -> list[Input]:
    if path.is_dir() and not any(path.rglob("*.[tT][oO][mM][lL]")):
        raise InputError(f"the folder {path} holds no cases (.toml); to derive cases from pages, use --pages")
    if path.is_file() and path.suffix.lower() in (".html", ".htm", ".pdf"):
        raise InputError(f"{path} is a page, not a case; to derive cases from it, use --pages")
    return page_files([str(path)], (".toml",))


def cases_from_pages(files: Iterable[Input]) -> Iterator[Case | Skipped]:
    for file in files:
        try:
            yield Case(file.name, read_page(file))
        except UnreadableError as error:
            yield Skipped(file.name, str(error))


def read_case(file: Input) -> Case:
    table, place = toml_tables(decode_text(file.read(), file.name), file.name), Place(file.name)
    keys = ("about", *_PAGE_KEYS, *_QUOTE_LISTS)
    if unknown := [key for key in table if key not in keys]:
        raise InputError(f"unknown key {unknown[0]!r}; the keys are {', '.join(keys)}", place)
    stated = []
    for key, expected in _QUOTE_LISTS.items():
        quotes = table.get(key, [])
        if not _is_list_of_strings(quotes):
            raise InputError(f'{key} must be a list of quotes, such as {key} = ["..."]', place)
        stated += [CaseQuote("stated_review" if key == "review" else "stated", expected, quote) for quote in quotes]
    given = [key for key in _PAGE_KEYS if key in table]
    if len(given) != 1:
        raise InputError("a case needs its page in exactly one of html, text and path, or markdown or chunks", place)
    try:
        return Case(file.name, _page(given[0], table[given[0]], file), tuple(stated), given[0])
    except UnreadableError as error:
        raise InputError(f"the page cannot be used: {error}", place) from None
    except InputError as error:
        raise InputError(error.message, place) from None


def _is_list_of_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def _page(key: str, value: Any, file: Input) -> SavedPage:
    if key == "chunks":
        if not value or not _is_list_of_strings(value):
            raise InputError('chunks must be a list of texts, such as chunks = ["...", "..."]')
        return read_chunked_page(file.name, value)
    if not isinstance(value, str):
        raise InputError(f"{key} must be a string")
    if key == "path":
        folder = file.content.parent if isinstance(file.content, Path) else Path()
        return read_page(Input(value, folder / value.replace("\0", "")))
    return read_page(Input(file.name, without_surrogates(value).encode()), f"{_CONTENT_TYPES[key]}; charset=utf-8")
