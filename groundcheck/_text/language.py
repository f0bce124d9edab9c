"""Which language a text is in, as far as its script and its commonest words tell."""

import unicodedata
from collections import Counter
from functools import lru_cache

from .patterns import pattern

_FUNCTION_WORDS = {
    "en": """a about above across after again against all along also although am among an and another any are around
        as at be because been before being below between both but by can could did do does doing down during each
        either for from further had has have having he her here hers herself him himself his how however i if in into
        is it its itself just may me might more most much must my no nor not of off on once only onto or other our out
        over own per same shall she should since so some such than that the their theirs them themselves then there
        these they this those though through thus to too toward towards under until up upon us very via was we were
        what when where whether which while who whom whose why will with within without would yet you your""",
    "de": """aber alle als am an auch auf aus bei beim bis das dass dem den der des die diese diesem diesen dieser
        dieses durch ein eine einem einen einer eines er es für gegen haben hat hatte hatten ihr ihre im in ist kann
        können laut mehr mit nach nicht noch nur oder sein seine seit sich sie sind so sowie um und unter vom von vor
        war waren was werden wie wir wird wurde wurden zu zum zur zwischen über""",
    "fr": """a ainsi au aussi aux avait avec ce ces cet cette comme d dans de depuis des dont du elle elles en entre
        est et il ils l la le les leur leurs mais n ne nous on ont ou où par pas plus pour qu que qui s sa sans se
        selon ses son sont sous sur un une vous y à étaient était été être""",
    "es": """a al como con cuando de del desde donde durante el ella en entre era es esta estas este esto estos está
        están fue fueron ha han hasta hay la las le lo los muy más no o para pero por que se según ser si sin sobre
        son su sus también un una unas unos y ya""",
    "it": """a al alla anche che come con da dal dalla degli dei del della delle di e gli ha hanno i il in la le ma
        nel nella non per più questa questo se si sono stata stato su sul tra un una è""",
    "pt": """a ao aos as com como da das de do dos e em entre está foi foram mais mas na nas no nos não o os ou para
        pela pelo por que se ser seu sua são também um uma à é""",
    "nl": """aan als bij dat de deze die dit door een en er heeft hebben het in is maar met naar niet of om ook op te
        tot uit van voor was werd worden wordt zijn""",
}
FUNCTION_WORDS = {language: frozenset(words.split()) for language, words in _FUNCTION_WORDS.items()}
_ALL_FUNCTION_WORDS = frozenset().union(*FUNCTION_WORDS.values())

_LETTERS = pattern(r"[^\W\d_]+")
_LETTER_BEYOND_ASCII = pattern(r"[^\0-\x7f\W]")
# DE, LA and n/a fill tables, and are no German or French.
_CODE = pattern(r"[A-Zn](?<!\w.)(?:(?<!n)[A-Z]|(?<=[nN])/[aA])\b")
_LANGUAGE_OF_SCRIPT = {"CJK": "zh", "HIRAGANA": "ja", "KATAKANA": "ja", "KATAKANA-HIRAGANA": "ja", "FULLWIDTH": "LATIN"}
# About how many of a script's characters say as much as one word.
_CHARACTERS_A_WORD = {"zh": 1.5, "ja": 2.5, "HANGUL": 2.5}
_SAMPLES, _SAMPLE_LENGTH = 60, 400
_SIZEABLE_SHARE = 0.2


def language_of(text: str) -> str | None:
    """A code such as "de", the name of a script such as "CYRILLIC", or None if the text does not tell.

    "LATIN" stands for a text in that script whose words do not tell.

    >>> language_of("Der Hafen ist seit Mai geschlossen."), language_of("港は閉鎖された。"), language_of("Kelp Ltd")
    ('de', 'ja', 'LATIN')
    """
    script = _main_script(text)
    if script != "LATIN":
        return script
    words = _LETTERS.findall((text if text.isupper() else _CODE.sub("", text)).lower())
    telling = list(filter(_ALL_FUNCTION_WORDS.__contains__, words))
    counts = Counter({language: sum(map(known.__contains__, telling)) for language, known in FUNCTION_WORDS.items()})
    (language, most), (_, next_most) = counts.most_common(2)
    return language if most > next_most else script


def languages_of(page: str) -> list[str]:
    """The languages that a sizeable share of a page is in, commonest first. A long page is sampled."""
    stride = max(_SAMPLE_LENGTH, len(page) // _SAMPLES)
    counts = Counter(language_of(page[start : start + _SAMPLE_LENGTH]) for start in range(0, len(page), stride))
    undecided = counts.pop("LATIN", 0)
    if undecided and not counts.keys() & FUNCTION_WORDS.keys():
        counts["LATIN"] = undecided
    least = _SIZEABLE_SHARE * max(counts.values(), default=0)
    return [language for language, count in counts.most_common() if language and count >= least]


def is_foreign(text: str, page_languages: list[str]) -> bool:
    """Whether `text` is plainly in a script or a language that the page is not in."""
    language = language_of(text)
    if language is None or not page_languages or language in page_languages:
        return False
    if language == "zh" and "ja" in page_languages:
        return len(text) > 20  # a short stretch of Japanese can do without kana
    in_latin = [each for each in page_languages if each in FUNCTION_WORDS or each == "LATIN"]
    if not in_latin or (language != "LATIN" and language not in FUNCTION_WORDS):
        return True
    if language == "LATIN" or in_latin == ["LATIN"]:
        return False
    # One word may be a name or a loan, as in "Los Angeles" or "de facto".
    telling = set(_LETTERS.findall(text[:1].lower() + text[1:])) & FUNCTION_WORDS[language]
    return len(telling.difference(*(FUNCTION_WORDS.get(each, ()) for each in in_latin))) >= 2


def _main_script(text: str) -> str | None:
    if text.isascii() or not _LETTER_BEYOND_ASCII.search(text):
        return "LATIN" if _LETTERS.search(text) else None
    words: dict[str, float] = {}
    for char, count in Counter(text).items():
        if char.isalpha():
            script = _script_of(char)
            words[script] = words.get(script, 0) + count / _CHARACTERS_A_WORD.get(script, 6)
    if words.get("ja", 0) > words.get("zh", 0) / 20:
        words["ja"] += words.pop("zh", 0)
    return max(words, key=words.__getitem__, default=None)


@lru_cache(maxsize=8192)
def _script_of(letter: str) -> str:
    script = unicodedata.name(letter, "CJK").partition(" ")[0]
    return _LANGUAGE_OF_SCRIPT.get(script, script)
