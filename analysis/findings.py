"""A run's results in plain sentences, for the console and the report alike."""

from typing import Any

from wuglet.analysis.english.brown import readable
from wuglet.corpora.ages import format_age

_NAMES_SHOWN = 6


def subject(summary: dict[str, Any]) -> str:
    children = [name.rpartition("/")[2] for name in summary["children"]]
    who = ", ".join(children) if len(children) <= _NAMES_SHOWN else f"{len(children)} children"
    return f"{who} (synthetic)" if summary["synthetic"] else who


def heading(summary: dict[str, Any]) -> str:
    ages = " to ".join(format_age(summary[f"{end}_age_months"]) for end in ("first", "last"))
    return (
        f"{subject(summary)}: {summary['tokens']:,} words of {summary['types']:,} types in "
        f"{summary['transcripts']:,} transcripts, from {ages}, as {summary['units']}."
    )


def findings(summary: dict[str, Any]) -> list[str]:
    said = [
        f"The learner ends with {summary['transforms']} transforms and {summary['pairs']:,} "
        "pairs of words."
    ]
    if scores := summary.get("scores"):
        unjudged = scores["unjudged_transforms"]
        said.append(
            f"Against {scores['gold']}, {scores['valid']} transforms are valid and "
            f"{scores['spurious']} spurious"
            + (f", and {unjudged} cannot be judged." if unjudged else ".")
        )
        if scores["pair_precision"] is not None:
            said.append(
                f"Of the pairs that can be judged, {scores['pair_precision']:.1%} are related."
            )
        said.append(
            f"Word families score F = {scores['f']:.1f}; no analysis at all scores "
            f"{scores['baseline_f']:.1f}."
        )
    if brown := summary.get("brown"):
        said += _order(brown, summary["config"]["analysis"]["acquisition_stems"])
    if wugs := summary.get("wug_test"):
        said.append(
            f"At the end it inflects {wugs['correct']} of {wugs['items']} novel stems correctly."
        )
    said += summary["unavailable"].values()
    return [summary["notice"], *said] if summary["synthetic"] else said


def _order(brown: dict[str, Any], stems: int) -> list[str]:
    acquired = list(map(readable, brown["acquired"]))
    said = [
        f"It acquires {len(acquired)} of Brown's seven suffixes ({stems} stems each)"
        + (f": {', '.join(acquired)}." if acquired else ".")
    ]
    if brown["spearman"] is not None:
        baselines = [
            f"{value:.2f} by {name} frequency"
            for name in ("token", "type")
            if (value := brown[f"spearman_by_{name}s"]) is not None
        ]
        said.append(
            f"Its order correlates with Brown's at Spearman {brown['spearman']:.2f} (exact p = "
            f"{brown['p_value']:.3f})"
            + (f"; the input alone gives {' and '.join(baselines)}." if baselines else ".")
        )
    return said
