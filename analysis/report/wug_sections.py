"""The sections of a run's report on what the learner says."""

import re
from functools import partial

from wuglet.analysis.accuracy.corpus_items import REGULAR_SHARE, REGULAR_STEMS
from wuglet.analysis.figures import wugs as figures
from wuglet.analysis.report.page import HALF, WIDE, Page
from wuglet.analysis.runs.run import Run

_ROWS = 25
#: Of a probe file's columns, how many are drawn in each way.
_COLUMNS_DRAWN = 8


def add_wug_sections(page: Page, run: Run) -> None:
    if "wugs" in run.summary:
        _own_probes(page, run)
    if "wug_test" in run:
        _english_test(page, run)
    elif "wugs" not in run.summary:
        page.section("Wug test", run.summary["unavailable"]["wug_test"])
    if "production" in run:
        _production(page, run)


def _bars(count: int) -> tuple[float, float]:
    return WIDE[0], 0.9 + 0.2 * count


def _own_probes(page: Page, run: Run) -> None:
    found, last = run.summary["wugs"], figures.last_sitting(run["wugs"])
    section = page.section("Your wug test", "In the figures, brackets give numbers of probes.")
    page.figure("probes", "Your probes, by age.", partial(figures.probe_curves, run))
    groupings, numeric = found["groupings"], list(found["correlations"])
    few = [name for name in groupings if last[name].nunique() <= figures.MAX_CURVES]
    quartered = [name for name in numeric if name not in groupings and last[name].nunique() > 1]
    drawn = [*groupings, *quartered * bool(found["marked"])][:_COLUMNS_DRAWN]
    for column, name in _file_names("probes_by", drawn).items():
        if column in few or column in quartered:
            draw = partial(figures.probe_curves, run, by=column)
            page.figure(name, f"By age and {column}.", draw)
        else:
            draw = partial(figures.probe_groups, run, by=column)
            page.figure(name, f"At the end, by {column}.", draw, _bars(last[column].nunique()))
    by = next((name for name in few if name not in numeric), None)
    rated = numeric[:_COLUMNS_DRAWN] if found["rated"] else []
    for column, name in _file_names("probability_and", rated).items():
        r = found["correlations"][column]
        fit = "" if r is None else f" Over all probes, Pearson's r is {r:.2f}."
        draw = partial(figures.probe_ratings, run, rating=column, by=by)
        page.figure(name, f"Your {column} against the learner's probability at the end.{fit}", draw)
    shown = last.drop(columns=["age_months", "tokens_heard", "synthetic"], errors="ignore")
    filled = (shown.notna() & (shown != "")).any() | (shown.columns == "produced")
    section.table(
        f"Your probes at the end (up to {_ROWS}; wugs.csv has all)",
        shown.loc[:, filled].head(_ROWS),
    )


def _file_names(prefix: str, columns: list[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for number, column in enumerate(columns, 1):
        name = f"{prefix}_" + re.sub(r"\W+", "_", column.lower())[:40]
        names[column] = f"{name}_{number}" if name in names.values() else name
    return names


def _english_test(page: Page, run: Run) -> None:
    page.section(
        "English wug test",
        "The plural, the third person and the possessive sound alike, so a learner may get all "
        "three right with one affix.",
    )
    page.figure("wug_curves", "Novel stems inflected correctly.", partial(figures.wug_curves, run))
    for morpheme, name in (("plural", "plural"), ("past_regular", "past")):
        draw = partial(figures.wug_curves, run, morpheme=morpheme)
        page.figure(f"wug_{name}", f"The {name}, by allomorph.", draw, HALF)
    page.figure(
        "overregularization",
        "Asked for the past or plural of irregular words.",
        partial(figures.overregularization, run),
    )


def _production(page: Page, run: Run) -> None:
    answers = run["production"]
    last = figures.last_sitting(answers)
    section = page.section(
        "Producing the corpus's own forms",
        "The learner is given a stem that it has heard, and a familiar pair that shows the "
        "inflection wanted. The right answer comes from %mor, which it never sees. A form is "
        f"regular if {REGULAR_STEMS} stems, and {REGULAR_SHARE:.0%} of its category, make it by "
        "the same change. It is unheard until the learner has met it.",
    )
    if answers["age_months"].nunique() > 1:
        page.figure("production", "Forms right, by age.", partial(figures.production_curves, run))
    else:
        section.paragraphs.append("For curves by age, add probes.corpus_every=6.")
    page.figure(
        "production_by_category",
        "Forms right at the end, with the numbers of regular and irregular forms asked.",
        partial(figures.production_by_category, run),
        _bars(last["category"].nunique() + 1),
    )
    missed = last.loc[~last["correct"], ["category", "group", "stem", "expected", "produced"]]
    if len(missed):
        section.table(
            f"Some that it misses at the end ({len(missed):,} in all; see production.csv)",
            missed.iloc[:: -(-len(missed) // _ROWS)],
            folded=True,
        )
