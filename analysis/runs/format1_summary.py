"""A summary and tables of format 1, with what later formats have added."""

from typing import Any

from wuglet.analysis.runs.findings import score_findings

_TEXT_COLUMNS = (
    *("base", "derived", "s1", "s2", "stem", "like_base", "like_derived", "produced", "word"),
    *("form", "child", "transcript", "examples", "allomorphs", "allomorph", "last_sound", "rote"),
    *("heard", "predicted", "target", "morpheme_name"),
)
_COMPARED = {
    "scores": (
        *("valid", "spurious", "pair_precision", "pair_recall", "precision", "recall", "f"),
        "baseline_f",
    ),
    "brown": ("spearman", "kendall", "p_value", "spearman_by_tokens", "spearman_by_types"),
}
#: The columns that a table lacks, and the value that each had in every row.
ADDED_COLUMNS = {"pairs": {"kind": "inflection", "base_ending": "$", "derived_ending": "$"}}


def upgraded_summary(summary: dict[str, Any], tables: list[str]) -> dict[str, Any]:
    compared = {
        name: summary.get(measure, {}).get(name)
        for measure, names in _COMPARED.items()
        for name in names
    }
    wugs = summary.get("wug_test")
    compared["wugs_correct"] = wugs["correct"] / wugs["items"] if wugs else None
    return summary | {
        "compared": compared,
        "warnings": [],
        "findings": score_findings(summary["scores"]) if "scores" in summary else [],
        "text_columns": dict.fromkeys(tables, _TEXT_COLUMNS),
    }
