import pytest

from groundcheck import extract

MARKERS = ["<sup>5</sup>", "<sup><a href='#n'>5</a></sup>", "⁵"]


@pytest.mark.parametrize("marker", MARKERS)
@pytest.mark.parametrize("separator", ".,")
def test_a_raised_marker_does_not_become_a_decimal(marker, separator):
    match = extract(f"<p>Sales rose by 12{separator}{marker} Then they fell.</p>").find(f"rose by 12{separator}5")
    assert (match.status, "footnote_in_number" in match.rules) == ("edited", True)


@pytest.mark.parametrize("marker", MARKERS)
@pytest.mark.parametrize("quote", ["Sales rose by 12.", "Sales rose by 12.⁵ Then they fell", "in May.5 So did costs"])
def test_a_marker_that_makes_no_other_number_verifies(marker, quote):
    page = extract(f"<p>Sales rose by 12.{marker} Then they fell in May.{marker} So did costs.</p>")
    assert page.find(quote).status == "verified"


@pytest.mark.parametrize("marker", MARKERS)
@pytest.mark.parametrize("typed", ["⁶", "⁵⁵", "₅"])
def test_another_typed_marker_does_not_verify(marker, typed):
    page = extract(f"<p>Sales rose by 12.{marker} Then they fell.</p>")
    assert page.find(f"Sales rose by 12.{typed} Then they fell").status != "verified"
