"""The child's own speech as a measure of a run."""

from wuglet.analysis.measuring.study import Measured, Study, measure

_TABLES = ("child_mlu", "child_morphemes", "child_errors")


@measure(tables=_TABLES)
def child(study: Study) -> Measured:
    own = study.inputs.child
    tables = {name: own[name] for name in _TABLES if name in own}
    if "child_morphemes" not in own:
        return Measured(
            tables=tables,
            unavailable="The child's own order of acquisition needs one child (corpus.child), with "
            "%mor for most of that child's speech.",
        )
    left_out = zip(own["child_left_out"]["what"], own["child_left_out"]["count"], strict=True)
    return Measured({"left_out": {what: count for what, count in left_out if count}}, tables)
