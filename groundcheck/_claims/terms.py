"""The words by which a claim and a passage are compared: stems of content words, and pairs of unspaced characters."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import filterfalse, repeat
from threading import get_ident
from typing import NamedTuple, cast

from .._text.language import FUNCTION_WORDS
from .._text.patterns import pattern
from .._text.writing import normalized
from .vocabulary import SAME_WORDS

_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u30a1-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff"
_HIRAGANA = "\u3040-\u309f"  # endings and particles: the function words of Japanese
_WORD = r"""(?x:
      (?:[A-Z]\.){{1,4}}[A-Z]\b\.?  # U.S.
    | United\s(?:States|Kingdom)\b
    | \d*+[^\W\d_{no_letters}]
      (?:[^\W_{no_letters}]++|[\d\xad\u0300-\u036f\u0900-\u0963]|-(?<=[a-z]-)\n\s*+(?=[a-z]))*+  # CO2; a broken word
      (?:[-‐‑](?<=[A-Z].)\d++)?  # GPT-4
    )"""
_SPACED_WORD = pattern(_WORD.format(no_letters=""))
# Ranges as wide as these are slow to compile, so they are only for a text that may need them.
_WORD_OR_RUN = pattern(f"(?P<unspaced>[{_UNSPACED}]++)|" + _WORD.format(no_letters=_UNSPACED + _HIRAGANA))
_BEYOND_ALPHABETS = pattern(r"[^\0-\u0dff\u1e00-\u27ff]")
_CHINESE_FUNCTION_WORDS = str.maketrans(dict.fromkeys("的了是在和与及为也都而其该这那于把被已并或有共约約达", " "))
_NOT_SPOKEN = pattern(r"[-‐‑.\s\xad\u0300-\u036f]")
# Words that frame a statement, and that an honest writer adds or drops at will.
_FRAMING = """able according accordingly actually additionally almost already alternatively altogether anything
    approximately article author available based become becomes begin believe believed believes called came certain come
    comes consider considered considering currently d despite didn discusses doesn don due ensure especially etc even
    eventually example fact finally first following furthermore generally get gets give given gives go goes got help
    helps highlights important include included includes including initially instance instead involve involved involves
    involving isn known lastly later let like ll located m made make makes making many meanwhile mentioned mentions
    moreover named nearly need needed needs next notably note noted notes now often one others overall particularly
    passage passages people percent previously provide provided provides providing re really regarding related report
    reported reportedly reports respectively roughly s said say says second several something source sources
    specifically stated states still subsequently sure t take taken takes taking therefore thing things took total
    typically use used uses using usually various ve wasn way ways well went"""
_FRAMING_WORDS = frozenset(_FRAMING.split())
# Cutting stems short joins words that a stemmer keeps apart, such as "employs" and "employees".
_STEM_LENGTH = 6


class Term(NamedTuple):
    key: str
    start: int
    end: int


def terms_in(text: str, language: str) -> Iterator[Term]:
    for token in (_SPACED_WORD if _is_spaced(text) else _WORD_OR_RUN).finditer(text):
        if token.lastgroup == "unspaced":
            yield from _pairs(token[0], token.start())
        elif key := _key_of(token[0], language):
            yield Term(key, *token.span())


def keys_in(text: str, language: str) -> frozenset[str]:
    """The keys of its terms. Much quicker than making the terms, which few of a page's sentences ever need."""
    may_span_a_space = "United" in text or "-\n" in text
    if may_span_a_space or not _is_spaced(text):
        return frozenset(term.key for term in terms_in(text, language))
    pieces = text.split()  # most are words as they stand
    words = [*filter(str.isalpha, pieces), *_SPACED_WORD.findall(" ".join(filterfalse(str.isalpha, pieces)))]
    return frozenset(filter(None, map(_key_of, words, repeat(language))))


def _is_spaced(text: str) -> bool:
    return text.isascii() or not _BEYOND_ALPHABETS.search(text)


@lru_cache(maxsize=131_072)
def _key_of(word: str, language: str) -> str:
    """Empty for a word that carries no content."""
    plain = word.casefold()
    language = language if language in FUNCTION_WORDS else "en"
    is_acronym = len(word) in (2, 3) and word.isupper()  # US, WHO
    if not is_acronym and (plain in FUNCTION_WORDS[language] or plain in _FRAMING_WORDS):
        return ""
    if not (plain.isascii() and plain.isalpha()):
        plain = _NOT_SPOKEN.sub("", normalized("NFKD", plain))
    if not plain.isalpha():
        return plain
    stem = _stemmer(language, get_ident())(plain)
    return _shared_stems(language).get(stem, stem)[:_STEM_LENGTH]


@lru_cache(maxsize=64)
def _stemmer(language: str, thread: int) -> Callable[[str], str]:
    """Threads cannot share one."""
    from Stemmer import Stemmer

    return cast("Callable[[str], str]", Stemmer(language, 0).stemWord)


@cache
def _shared_stems(language: str) -> dict[str, str]:
    stem = _stemmer(language, get_ident())
    return {stem(word): stem(group[0]) for group in SAME_WORDS.get(language, ()) for word in group}


def _pairs(run: str, start: int) -> Iterator[Term]:
    for part in run.translate(_CHINESE_FUNCTION_WORDS).split(" "):
        pairs = [part] if len(part) == 1 else [part[at : at + 2] for at in range(len(part) - 1)]
        yield from (Term(pair, at, at + len(pair)) for at, pair in enumerate(pairs, start))
        start += len(part) + 1
