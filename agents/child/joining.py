"""Joining families that share a stem. Analyses compete: each family takes its best proposal."""

from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

import numpy as np

from wuglet.agents.child.cues import CUES, Measure, Proposals
from wuglet.agents.child.review import Review
from wuglet.agents.grouping import best_first, best_of_each, earlier_equals, marked, stable_order
from wuglet.agents.interface import SettingError
from wuglet.agents.settings import ChildSettings
from wuglet.corpora.arrays import Array

#: Only this many of the families that could have a stem are considered for joining.
_RIVALS = 3
#: A proposal this far behind, in nats, is dropped before the dearer cues are measured.
HOPELESS = -9
_ROUNDS = 3


class Weighed(NamedTuple):
    proposals: Proposals
    #: A row for each proposal, with each cue's part in its log odds.
    parts: Array
    log_odds: Array
    #: Each one's place among the proposals first made.
    rows: Array


def measures(settings: ChildSettings) -> dict[str, Measure]:
    """The built-in cues, then the user's own."""
    own = {name: partial(_checked, name, resolve_name(to)) for name, to in settings.cues.items()}
    return {name: cue.measure for name, cue in CUES.items()} | own


def _checked(name: str, measure: Measure, proposals: Proposals) -> Array:
    values = np.asarray(measure(proposals))
    if (
        values.dtype.kind in "biuf"
        and values.shape == proposals.joining.shape
        and np.isfinite(values).all()
    ):
        return values
    raise SettingError(f"learner.cues.{name}: must return one finite number for each proposal.")


def weigh(proposals: Proposals, start: Array) -> Weighed:
    """Add each cue to the log odds that the proposals `start` with."""
    settings = proposals.review.settings
    cues = measures(settings)
    parts, log_odds, rows = np.zeros((len(cues), len(start))), start, np.arange(len(start))
    for column, (name, measure) in enumerate(cues.items()):
        if len(rows) and (weight := settings.weight(name)):
            parts[column][rows] = part = weight * measure(proposals)
            log_odds = log_odds + part
            # The first two cues say whether there is anything to explain, and only together.
            if column:
                kept = np.flatnonzero(log_odds > HOPELESS)
                proposals, log_odds, rows = proposals.where(kept), log_odds[kept], rows[kept]
    return Weighed(proposals, parts.take(rows, axis=1).T, log_odds, rows)


def plausible_readings(review: Review) -> Array:
    readings = review.readings
    rarity = review.rarity(review.as_stem[readings.head, readings.cut])
    return np.flatnonzero(readings.share + rarity > HOPELESS)


def rivals(review: Review, rows: Array, keys: Array) -> tuple[Array, Array]:
    """Pair readings with the strongest of those that have the same key, as places in `rows`."""
    readings, families = review.readings, review.families
    weights = families.weight[readings.head[rows]]
    order = best_first(readings.share[rows] + np.log(weights))
    order = order[stable_order(keys[order])]
    first, second = order[np.array(earlier_equals(keys[order], _RIVALS))]
    apart = np.flatnonzero(weights[first] != weights[second])
    first, second = first[apart], second[apart]
    swap = (weights[first] > weights[second]) * (second - first)
    return first + swap, second - swap


def propose(review: Review, active: Array) -> Proposals:
    """Wherever an active family could share a stem with another."""
    readings, index = review.readings, review.index
    rows = plausible_readings(review)
    stems = index.stem_ids(readings.head[rows], readings.cut[rows])
    wanted = marked(stems.compress(active[readings.head[rows]]), index.start.n_ids)
    wanted = np.flatnonzero(wanted.take(stems))
    rows, stems = rows[wanted], stems[wanted]
    joining, joined = rivals(review, rows, stems)
    proposals = Proposals(review, rows[joining], rows[joined])
    heads, _ = proposals.both()
    sounds = index.ending_ids(heads, 0)
    # Two words that sound the same show no contrast, unless the stem has other forms to show it.
    bare = (review.families.size[heads[1]] == 1) | (
        readings.best[heads[1]] == index.lengths[heads[1]]
    )
    return proposals.where(active[heads].any(0) & ~((sounds[0] == sounds[1]) & bare))


def rejoin(review: Review, in_mind: Array) -> None:
    """Take the words in mind out of their families, and let every family join its best match."""
    settings, words, size = review.settings, review.learner.words, len(in_mind)
    review.regroup(np.where(in_mind, np.arange(size) + size, review.families.head))
    active = in_mind
    for _ in range(_ROUNDS):
        proposals = propose(review, active)
        weighed = weigh(proposals, np.full(len(proposals.joining), float(settings.prior)))
        best = best_of_each(weighed.proposals.derived, weighed.log_odds)
        derived, base, log_odds = (
            values[best]
            for values in (weighed.proposals.derived, weighed.proposals.base, weighed.log_odds)
        )
        moves = log_odds > settings.least_log_odds
        # A family's own evidence is kept unless it was taken out, or is moving again.
        noted = moves | (review.families.size[derived] == 1)
        words.note(derived[noted], base[noted], log_odds[noted], weighed.parts[best[noted]])
        moving = marked(derived[moves], size)
        # Whatever would join a family that is itself moving waits for the next round.
        moves &= ~moving[base]
        if not moves.any():
            break
        labels = np.arange(size)
        labels[derived[moves]] = base[moves]
        review.regroup(labels[review.families.head])
        active = marked(review.families.head.compress(moving), size)
    review.recut()
