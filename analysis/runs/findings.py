"""A run's results in plain sentences, for the console and the report alike."""

from typing import Any

from wuglet.corpora.terms.ages import format_age

_NAMES_SHOWN = 6


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def short_name(child: str) -> str:
    """Without the corpus."""
    return child.rpartition("/")[2]


def subject(summary: dict[str, Any]) -> str:
    children = list(map(short_name, summary["children"]))
    who = ", ".join(children) if len(children) <= _NAMES_SHOWN else f"{len(children)} children"
    return f"{who} (synthetic)" if summary["synthetic"] else who


def heading(summary: dict[str, Any]) -> str:
    first, last = (format_age(summary[f"{end}_age_months"]) for end in ("first", "last"))
    ages = f", from {first} to {last}" if first != last else f", at {last}"
    # Plain text has no ages.
    ages *= summary["last_age_months"] > 0
    words, types = counted(summary["tokens"], "word"), counted(summary["types"], "type")
    transcripts = counted(summary["transcripts"], "transcript")
    background = ", with a background" * bool(summary.get("background_transcripts"))
    return (
        f"{subject(summary)}{background}: {words} of {types} in {transcripts}{ages}, "
        f"as {summary['units']}."
    )


def findings(summary: dict[str, Any]) -> list[str]:
    said = [
        f"The learner ends with {counted(summary['transforms'], 'transform')} and "
        f"{counted(summary['pairs'], 'pair')} of words.",
        *summary["findings"],
        *summary["unavailable"].values(),
    ]
    return [summary["notice"], *said] if summary["synthetic"] else said


def score_findings(scores: dict[str, Any]) -> list[str]:
    valid, unjudged = scores["valid"], scores["unjudged_transforms"]
    said = [
        f"Against {scores['gold']}, {counted(valid, 'transform')} "
        f"{'is' if valid == 1 else 'are'} valid and {scores['spurious']} spurious"
        + (f", and {unjudged} cannot be judged." if unjudged else ".")
    ]
    if scores["pairs"] > scores["unjudged_pairs"]:
        said.append(f"Of the pairs that can be judged, {scores['pair_precision']:.1%} are related.")
    return [
        *said,
        f"Word families score F = {scores['f']:.1f}; no analysis at all scores "
        f"{scores['baseline_f']:.1f}.",
    ]
