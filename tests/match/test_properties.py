import html

from hypothesis import given
from hypothesis import strategies as st

from groundcheck import extract

WORDS = st.one_of(
    st.text("abcdefgéü", min_size=2, max_size=8),
    st.text("жзклм", min_size=2, max_size=6),
    st.sampled_from(["R&D", "mill's", "well-known", "3.5%", "1,200", "(kiln)", "“jar”", "end.", "then,", "1987"]),
)
PARAGRAPHS = st.lists(st.lists(WORDS, min_size=1, max_size=12), min_size=1, max_size=4)
ATTRIBUTES = st.text(max_size=12).map(lambda text: f' data-x="{html.escape(text)} > y"')
TAGS = st.sampled_from(["a", "b", "em", "span", "code", "mark"])
FRAGMENTS = st.sampled_from(
    [
        *(
            "<p>",
            "</p>",
            "<sup>",
            "</sup>",
            "<sub>",
            "<a href='#a'>",
            "</a>",
            "<math>",
            "</math>",
            "<mfrac>",
            "<msup>",
            "<mi>",
        ),
        *(
            "<span hidden>",
            "<span class=katex>",
            "<i class=MathJax>",
            "<script type='math/tex'>",
            "</script>",
            "</span>",
            "<pre>",
        ),
        *(
            "<table>",
            "<td>",
            "<del>",
            "<rt>",
            "<title>",
            "</title>",
            "<svg>",
            "<annotation>",
            "<noscript>",
            "<br>",
            "<select>",
        ),
        *(
            "[1]",
            "[",
            "]",
            "(",
            "...",
            "…",
            "1",
            "2",
            "²",
            "½",
            "a",
            "not",
            "B",
            " ",
            "\n",
            "-",
            "*",
            "$",
            "\\",
            "'",
            '"',
            ".",
            ",",
            "β",
            "窑",
        ),
    ]
)
SOUP = st.lists(FRAGMENTS | st.characters(), max_size=25).map("".join)


def plain_page(paragraphs):
    return "".join(f"<p>{html.escape(' '.join(words))}</p>" for words in paragraphs)


def decorated_page(paragraphs, data):
    def wrapped(word):
        cut, tag, attributes = data.draw(st.integers(0, len(word))), data.draw(TAGS), data.draw(ATTRIBUTES)
        return f"{html.escape(word[:cut])}<{tag}{attributes}>{html.escape(word[cut:])}</{tag}>"

    return "".join(f"<p>{' '.join(map(wrapped, words))}</p>" for words in paragraphs)


def run_of(paragraphs, data):
    words = [word for paragraph in paragraphs for word in paragraph]
    first = data.draw(st.integers(0, len(words) - 1))
    return words[first : data.draw(st.integers(first + 1, len(words)))]


def altered(words, data):
    """With a letter or digit that no page has."""
    index = data.draw(st.integers(0, len(words) - 1))
    word = words[index]
    at = data.draw(st.sampled_from([at for at, char in enumerate(word) if char.isalnum()]))
    return [*words[:index], word[:at] + ("4" if word[at].isdigit() else "q") + word[at + 1 :], *words[index + 1 :]]


@given(PARAGRAPHS, st.data())
def test_any_run_of_whole_words_verifies_and_its_offsets_point_at_it(paragraphs, data):
    page, words = extract(plain_page(paragraphs)), run_of(paragraphs, data)
    match = page.find(" ".join(words))
    assert match.status == "verified"
    assert page.text[match.passage.start : match.passage.end].split() == match.passage.text.split()
    assert match.passage.text.lower().rstrip(".,").split() == " ".join(words).lower().rstrip(".,").split()


@given(PARAGRAPHS, st.data())
def test_a_changed_letter_or_digit_fails(paragraphs, data):
    quote = " ".join(altered(run_of(paragraphs, data), data))
    assert extract(plain_page(paragraphs)).find(quote).status in ("misquoted", "not_found")


@given(PARAGRAPHS, st.data())
def test_attributes_and_inline_tags_change_no_verdict(paragraphs, data):
    plain, decorated = extract(plain_page(paragraphs)), extract(decorated_page(paragraphs, data))
    words = run_of(paragraphs, data)
    assert decorated.text == plain.text
    for quote in (" ".join(words), " ".join(altered(words, data))):
        assert decorated.find(quote).status == plain.find(quote).status


@given(SOUP | st.binary(max_size=60), st.sampled_from([None, "text/html", "text/plain", "text/xml", "text/json"]), SOUP)
def test_no_input_crashes(content, content_type, quote):
    page = extract(content, content_type)
    for each in (quote, page.text, page.text[1:-1] + quote[:2]):
        if passage := page.find(each).passage:
            assert page.text[passage.start : passage.end] == passage.text
