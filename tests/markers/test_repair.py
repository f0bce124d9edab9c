import pytest

from groundcheck._markers import check_markers, recompress
from groundcheck._model.inputs import InputError

from .test_check import PASSAGES, SOURCES


@pytest.mark.parametrize(
    ("context", "mended"),
    [
        ("Old [1]. Tall [9]. Wet [2].", "Old [1]. Wet [2]."),
        ("Old [1]. Tall. [9]\n", "Old [1].\n"),
        ("Old [1][9], and wet [9] [2].", "Old [1], and wet [2]."),
        ("Old [1], [9].", "Old [1]."),
        ("Old [1-3, 9].", "Old [1, 2]."),
        ("Old (Roy, 2019; Okafor, 2021).", "Old (Okafor, 2021)."),
        ("- Old [1]\n- Tall [9]\n- Wet [2]\n", "- Old [1]\n- Wet [2]\n"),
        ("[1] Old.\n\n[3] Dear. Very dear.\n\n[2] Wet.", "[1] Old.\n\n[2] Wet."),
        ("Old [1]. We went [TODO] home.", "Old [1]. We went home."),
    ],
)
def test_drop_leaves_no_claim_without_its_citation(context, mended):
    report = check_markers(context, SOURCES, kept=[1, 2, "okafor2021"], repair="drop")
    assert (report.context, report.outcome, report.before.outcome) == (mended, "pass", "fail")
    assert report.changes and all(change.removed in context for change in report.changes)


def test_a_claim_that_rested_on_the_dropped_passage_is_ambiguous_afterwards():
    report = check_markers("Rebuilt for 48,000 euros [1, 3].", SOURCES, kept=[1], repair="drop")
    assert (report.context, report.outcome) == ("Rebuilt for 48,000 euros [1].", "review")


def test_reinsert_appends_each_cut_passage_once():
    report = check_markers("Old [1, 3]. Dear [3].\n", SOURCES, kept=[1], repair="reinsert")
    assert report.context == f"Old [1, 3]. Dear [3].\n\n[3] {PASSAGES['3']}\n"
    assert [(change.action, change.source_id) for change in report.changes] == [("reinsert", "3")]
    assert report.ok


def test_reinsert_cannot_mend_an_id_that_never_was():
    report = check_markers("Old [9].", SOURCES, repair="reinsert")
    assert (report.context, report.changes, report.outcome) == ("Old [9].", (), "fail")


@pytest.mark.parametrize("risk", ["high", "critical"])
@pytest.mark.parametrize("repair", ["drop", "reinsert"])
def test_a_person_signs_off_a_repair_at_high_risk(risk, repair):
    assert check_markers("Old [1]. Dear [3].", SOURCES, kept=[1], risk=risk, repair=repair).outcome == "review"
    assert check_markers("Old [1].", SOURCES, kept=[1], risk=risk, repair=repair).ok


def test_the_compressor_gets_the_failures_and_may_mend_them():
    def compressor(report):
        return report.context, [1, *(failure.cited_id for failure in report.failures)]

    result = recompress("Old [1]. Dear [3].", iter(SOURCES), compressor, kept=iter([1]))
    assert [report.outcome for report in result.reports] == ["fail", "pass"]
    assert not result.escalated


@pytest.mark.parametrize("retry", ["Old [9].", "Old, with no marker left."])
def test_the_loop_escalates_after_three_handbacks(retry):
    handed = []
    result = recompress("Old [9].", SOURCES, lambda report: handed.append(report) or retry)
    assert (len(handed), result.escalated, result.context) == (3, True, retry)


@pytest.mark.parametrize("rate", [0.1, 0.15, 0.2])
@pytest.mark.parametrize("count", [1, 5, 9, 14, 33, 100])
def test_a_sample_is_ten_to_twenty_per_cent_of_the_verified(count, rate):
    sample = check_markers("Old [1]. " * count + "Tall [9].", SOURCES).sample(rate)
    assert count / 10 <= len(sample) <= max(count / 5, 1)
    assert {detail.status for detail in sample} == {"verified"}


def test_a_judge_sees_the_seeded_sample_and_can_object():
    report = check_markers("Old [1]. " * 40, SOURCES)
    assert report.sample(seed=1) == report.sample(seed=1) != report.sample(seed=2)
    seen = []
    judged = report.judged(lambda detail: bool(seen.append((detail.sentence, detail.passage))))
    assert seen == [("Old [1].", PASSAGES["1"])] * 6
    assert (judged.outcome, len(judged.having("ambiguous"))) == ("review", 6)
    with pytest.raises(TypeError, match="True or False"):
        report.judged(lambda detail: "no")
    with pytest.raises(InputError, match="rate"):
        report.sample(0.5)


def test_a_dropped_claim_takes_its_blockquote_along():
    context = "It is old [1].\n\nThe log [9] says:\n\n> The wheel turns four times a minute.\n\nIt is big [1]."
    report = check_markers(context, [{"id": 1, "text": "A mill."}], repair="drop")
    assert report.context == "It is old [1].\n\nIt is big [1]."
