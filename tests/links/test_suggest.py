import pytest

from groundcheck._links import Suggester

CANDIDATES = [
    "https://docs.example/library/asyncio-task.html",
    "https://docs.example/library/json.html",
    "https://wiki.example/wiki/Harbour_wall",
    "not a URL",
]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://docs.example/library/asyncio-tasks.html", CANDIDATES[0]),
        ("http://www.docs.example/3/library/json", CANDIDATES[1]),
        ("https://wiki.example/wiki/Harbor_Walls", CANDIDATES[2]),
        ("https://wikki.example/wiki/Harbour_wall", CANDIDATES[2]),
        ("https://docs.example/library/quantum.html", None),
        ("https://elsewhere.example/library/json.html", None),
        ("https://wiki.example/wiki/Harbour_wall#History", None),
        ("not a URL", None),
    ],
)
def test_suggests_only_what_is_close(url, expected):
    assert Suggester(CANDIDATES).closest(url) == Suggester(reversed(CANDIDATES)).closest(url) == expected


def test_finds_one_among_thousands():
    urls = [f"https://docs.example/notes/note-{n}" for n in range(5000)]
    assert Suggester(urls).closest("https://docs.example/note/notes-4711") == urls[4711]


def test_a_wrapped_url_is_suggested_on_one_line():
    suggester = Suggester(["https://docs.example/token-\nrotation"])
    assert suggester.closest("https://docs.example/token-rotations") == "https://docs.example/token-rotation"
