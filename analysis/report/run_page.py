"""The report of one run."""

from functools import partial
from pathlib import Path

import pandas as pd

from wuglet.analysis import figures
from wuglet.analysis.child.child_speech import PRODUCTIVE_TYPES
from wuglet.analysis.english.brown import readable
from wuglet.analysis.findings import findings, heading, subject
from wuglet.analysis.report.page import HALF, WIDE, Page
from wuglet.analysis.runs import Run
from wuglet.corpora.ages import format_age

_REFUSALS = 3
_ROWS = 25


def write_run_report(run: Run, folder: Path) -> None:
    summary = run.summary
    page = Page(folder, f"Wuglet: {subject(summary)}", summary["synthetic"])
    for add in (_learning, _order, _child, _production, _memory, _transforms, _clusters, _skipped):
        add(page, run)
    page.write([heading(summary), *findings(summary)], [summary])


def _shown(frame: pd.DataFrame) -> pd.DataFrame:
    """The table with ages as years;months."""
    frame = frame.drop(columns="synthetic", errors="ignore")
    ages = [str(name) for name in frame if str(name).endswith("_months")]
    frame = frame.assign(**{name: frame[name].map(format_age, na_action="ignore") for name in ages})
    return frame.rename(columns={name: name.removesuffix("_months") for name in ages})


def _missing(page: Page, run: Run, title: str, analysis: str) -> bool:
    """Start a section, and say why it is empty if it is."""
    reason = run.summary["unavailable"].get(analysis)
    page.section(title, *filter(None, [reason]))
    return reason is not None


def _learning(page: Page, run: Run) -> None:
    unscored = _missing(page, run, "Learning", "scores")
    height = 1.2 + 0.17 * min(len(run["transforms"]), 30)
    caption = "Each transform held at the end, from the age at which it was adopted."
    page.figure("trajectory", caption, partial(figures.learning_trajectory, run), (WIDE[0], height))
    for by, name in (("age_months", "age"), ("tokens_heard", "tokens")):
        caption = f"Transforms by {name.replace('tokens', 'words heard')}."
        page.figure(
            f"transforms_by_{name}", caption, partial(figures.transforms_held, run, by=by), HALF
        )
    for by, name in () if unscored else (("age_months", "age"), ("tokens_heard", "tokens")):
        caption = f"Accuracy by {name.replace('tokens', 'words heard')}, over all the gold's words."
        page.figure(f"accuracy_by_{name}", caption, partial(figures.accuracy, run, by=by), HALF)
    if "stages" in run:
        page.sections[-1].table("Each stage at its last measurement", _shown(run["stages"]))


def _order(page: Page, run: Run) -> None:
    if _missing(page, run, "Brown's order", "brown"):
        return
    section, stems = page.sections[-1], run.summary["config"]["analysis"]["acquisition_stems"]
    section.paragraphs.append(
        f"The model has acquired a suffix once it links it to its base for {stems} different "
        "stems. "
        "Suffixes that never get there are censored, and tie for last. The recordings are a small "
        "sample of what a child hears, so the order means more than the ages."
    )
    bands = " Bands are the child's MLU stages." * ("child_mlu" in run)
    page.figure(
        "acquisition_timeline",
        f"Age of acquisition, in Brown's order, with the words heard by then.{bands}",
        partial(figures.acquisition_timeline, run),
    )
    page.figure(
        "rank_comparison",
        "Ranks against Brown's; the dotted line is perfect agreement.",
        partial(figures.rank_comparison, run),
    )
    page.figure(
        "morpheme_stems", "Stems linked with each suffix.", partial(figures.morpheme_stems, run)
    )
    page.figure(
        "order_sensitivity",
        "The fit as the criterion's threshold moves.",
        partial(figures.order_sensitivity, run),
        HALF,
    )
    section.table(
        "Brown's fourteen morphemes",
        _shown(run["morphemes"]).assign(morpheme=lambda t: t["morpheme"].map(readable)),
    )
    section.table(
        "Each order's agreement with Brown's, and its ranks", _shown(run["orders"]), folded=True
    )


def _child(page: Page, run: Run) -> None:
    if _missing(page, run, "The child", "child"):
        return
    section, errors = page.sections[-1], run["child_errors"]
    section.paragraphs.append(
        f"A morpheme counts as productive once the child has used it with {PRODUCTIVE_TYPES} "
        "different words. "
        "That is not Brown's 90% of obligatory contexts, which needs omissions to be coded. "
        f"The transcripts have {errors['count'].sum():.0f} overregularizations."
    )
    page.figure("child_mlu", "The child's MLU and stage.", partial(figures.child_mlu, run))
    section.table("The child's productive use", _shown(run["child_morphemes"]), folded=True)
    if len(errors):
        section.table("The child's overregularizations", _shown(errors), folded=True)


def _production(page: Page, run: Run) -> None:
    if not _missing(page, run, "Wug test", "wug_test"):
        page.figure(
            "wug_curves", "Novel stems inflected correctly.", partial(figures.wug_curves, run)
        )
        for morpheme, name in (("plural", "plural"), ("past_regular", "past")):
            page.figure(
                f"wug_{name}",
                f"The {name}, by allomorph.",
                partial(figures.wug_curves, run, morpheme=morpheme),
                HALF,
            )
        page.figure(
            "overregularization",
            "Asked for the past or plural of irregular words.",
            partial(figures.overregularization, run),
        )
    section, wugs = page.sections[-1], run["wugs"]
    if run.summary["config"]["probes"]["path"]:
        last = wugs[wugs["age_months"] == wugs["age_months"].max()].drop(columns="morpheme")
        section.table(
            f"Your probes at the end (up to {_ROWS}; wugs.csv has all)", _shown(last.head(_ROWS))
        )
    section.table(
        "Affixes, their productivity and the forms kept by rote",
        _shown(run["affixes"]),
        folded=True,
    )


def _memory(page: Page, run: Run) -> None:
    peak = run.summary["peak"]
    page.section(
        "Memory",
        f"At most it held {peak['suffix_counters']:,} suffix counters, {peak['hypotheses']:,} "
        "hypotheses, "
        f"{peak['words_held']:,} words and {peak['bytes'] / 1e6:.1f} MB of arrays.",
    )
    page.figure("memory", "What the learner held.", partial(figures.memory_use, run))


def _transforms(page: Page, run: Run) -> None:
    section, table = page.section("Transforms"), run["transforms"]
    if "evidence" in run:
        evidence = run["evidence"]
        refused = evidence[evidence["verdict"].astype(str).str.startswith("refused")].sort_values(
            "confidence", kind="stable"
        )
        doubted: dict[tuple[str, ...], list[str]] = {}
        for row in refused.to_dict("records"):
            doubted.setdefault((row["side"], row["s1"], row["s2"]), []).append(
                f"{row['base']}/{row['derived']}"
            )
        own = [
            doubted.get(name, [])
            for name in zip(table["side"], table["s1"], table["s2"], strict=True)
        ]
        table = table.assign(
            refused=list(map(len, own)),
            most_firmly_refused=[" ".join(pairs[:_REFUSALS]) for pairs in own],
        )
        section.paragraphs.append(
            "evidence.csv gives each cue's part in each decision, and wuglet why explains any pair."
        )
    section.table("Held at the end", _shown(table))
    if "hypotheses" in run:
        waiting = run["hypotheses"].query("verdict != 'held'").head(_ROWS).drop(columns="linked")
        section.table("The strongest hypotheses not adopted", _shown(waiting), folded=True)
    section.table("Every adoption and retraction", _shown(run["events"]), folded=True)


def _clusters(page: Page, run: Run) -> None:
    if not run.summary["config"]["analysis"]["cluster_suffixes"] or _missing(
        page, run, "Difference vectors", "clusters"
    ):
        return
    if fit := run.summary["clusters"]:
        page.sections[-1].paragraphs.append(
            f"Of {fit['pairs']:,} plural, third-person and spurious pairs, {fit['purity']:.0%} "
            "are of their "
            f"cluster's main kind; one single cluster would give {fit['one_group_purity']:.0%}. "
            f"The adjusted Rand index is {fit['adjusted_rand']:.2f}."
        )
    page.figure(
        "difference_clusters",
        "Ward clusters of the pairs' difference vectors.",
        partial(figures.difference_clusters, run),
        (WIDE[0], 4.5),
    )
    page.figure(
        "related_pairs",
        "Related pairs in the space of meanings.",
        partial(figures.word_map, run),
        HALF,
    )
    page.figure(
        "spurious_pairs",
        "Spurious pairs in the same space.",
        partial(figures.word_map, run, spurious=True),
        HALF,
    )


def _skipped(page: Page, run: Run) -> None:
    skipped = run.summary["skipped"]
    section = page.section("Skipped", *([] if skipped else ["Nothing was skipped."]))
    if skipped:
        section.table(
            "Left out, and why (summary.json names the files)",
            pd.DataFrame({"count": skipped.values(), "what": skipped.keys()}),
        )
