"""The learner's answers to the probes, and its marks in the built-in wug test."""

from wuglet.analysis.accuracy.wug_scores import final_marks, mark
from wuglet.analysis.study import Measured, Study, measure
from wuglet.analysis.tables import from_rows

_COLUMNS = (
    *("age_months", "stem", "like_base", "like_derived", "produced", "tokens_heard", "how"),
    "morpheme",
)


@measure(tables=["wugs"])
def wugs(study: Study) -> Measured:
    """The user's probes, which are put first, or else the built-in ones."""
    inputs = study.inputs
    asked = [
        (probe.stem.spelling, *(form.spelling for form in probe.models[0]), probe.morpheme)
        for probe in inputs.own_probes or inputs.wug_test
    ]
    rows = [
        (age, *words, inputs.units.write(sounds) if sounds else "", tokens, how, morpheme)
        for age, tokens, answers in study.sittings
        for (*words, morpheme), (sounds, how, _) in zip(asked, answers, strict=False)
    ]
    return Measured(tables={"wugs": from_rows(_COLUMNS, rows)})


@measure(tables=["wug_test"], compared=["wugs_correct"])
def wug_test(study: Study) -> Measured:
    if not study.inputs.wug_test:
        return Measured(
            unavailable="The built-in wug test needs English in phonemes. probes.path gives any "
            "language a test."
        )
    sittings = [(age, n, [one.sounds for one in answers]) for age, n, answers in study.sittings]
    marks = mark(study.inputs.probes, sittings)
    last = final_marks(marks)
    return Measured(
        {**last, "wugs_correct": last["correct"] / last["items"]},
        {"wug_test": marks},
        [f"At the end it inflects {last['correct']} of {last['items']} novel stems correctly."],
    )


MEASURES = (wugs, wug_test)
