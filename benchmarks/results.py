"""Print the Markdown tables of docs/results.md and docs/reproductions.md."""

import argparse
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

import wuglet
from wuglet.agents.settings import CUES
from wuglet.analysis.acquisition.model_order import THRESHOLDS

CHILDREN = ("Adam", "Eve", "Sarah", "Naomi", "Nina", "Peter")
OTHER_CHILDREN = (
    *(("Weist", "Emily"), ("Weist", "Roman"), ("Weist", "Emma")),
    *(("Kuczaj", "Kuczaj"), ("Post", "Lew"), ("Demetras1", "Demetras1")),
)
Rows = Iterator[Iterable[Any]]


class Tables:
    """Each method yields a header and then rows."""

    def __init__(self, data: Path, gold: Path, vectors: Path | None) -> None:
        self.data, self.gold, self.vectors = data, gold, vectors

    def _run(self, corpus: str, overrides: dict[str, Any] | None = None, **settings: Any) -> Any:
        gold = {"analysis.gold": self.gold / f"{corpus}.tsv"}
        return wuglet.run(self.data / corpus, overrides=gold | (overrides or {}), **settings)

    def _scores(self, *arguments: Any, **settings: Any) -> dict[str, Any]:
        return dict(self._run(*arguments, **settings).summary["scores"])

    def accuracy(self) -> Rows:
        yield "corpus", "N", "valid", "spurious", "pair precision", "F", "F, no analysis"
        for corpus, n in (
            *(("brown-plus", n) for n in (50, 15, 3)),
            ("eng-na", 50),
            ("spanish", 50),
        ):
            runs = [self._scores(corpus, {"learner.n_suffixes": n}, seed=seed) for seed in range(5)]
            cells = [
                f"{values[0]:{form}} ({min(values):{form}}–{max(values):{form}})"
                for name, form in (
                    ("valid", "d"),
                    ("spurious", "d"),
                    ("pair_precision", ".3f"),
                    ("f", ".1f"),
                )
                for values in [[run[name] for run in runs]]
            ]
            yield corpus, n, *cells, f"{runs[0]['baseline_f']:.1f}"

    def confidence(self) -> Rows:
        yield "learner.min_confidence", "valid", "spurious", "pairs", "pair precision"
        for least in (0.65, 0.9, 0.98, 0.99):
            s = self._scores("eng-na", {"learner.min_confidence": least})
            yield least, s["valid"], s["spurious"], s["pairs"], f"{s['pair_precision']:.3f}"

    def ablations(self) -> Rows:
        yield "setting", "Brown+ valid / spurious", "pair precision", "F", "Spanish F"
        changes: list[dict[str, Any]] = [{}, *({"learner.ignore": [cue]} for cue in CUES)]
        changes += [{"embedding": kind} for kind in ("none", "lsa", "word2vec")]
        if self.vectors:
            changes.append({"embedding": "pretrained", "embedding.path": self.vectors})
        for change in [*changes, {"learner.threshold": 0.95, "learner.min_pairs": 4}]:
            seeds = range(1 if "word2vec" in change.values() else 3)
            runs = [self._scores("brown-plus", change, seed=seed) for seed in seeds]
            mean = {
                name: np.mean([run[name] for run in runs])
                for name in ("valid", "spurious", "pair_precision", "f")
            }
            spanish = (
                ""
                if "embedding.path" in change
                else f"{np.mean([self._scores('spanish', change, seed=s)['f'] for s in seeds]):.1f}"
            )
            name = " ".join(f"{k}={v}" for k, v in change.items() if k != "embedding.path").replace(
                "'", ""
            )
            counts = f"{mean['valid']:.1f} / {mean['spurious']:.1f}"
            yield (
                f"`{name}`" if name else "defaults",
                counts,
                f"{mean['pair_precision']:.3f}",
                f"{mean['f']:.1f}",
                spanish,
            )

    def grammar(self) -> Rows:
        result = self._run("brown-plus")
        yield "measure", "value"
        yield "wug test", result.summary["wug_test"]
        yield from result.summary["induced_morphemes"].items()
        irregular = result.wug_test.query("allomorph == 'irregular'").groupby("age_months").sum()
        for age, row in irregular.iloc[[*range(0, len(irregular), 5), -1]].iterrows():
            yield (
                f"irregular words at {age:.0f} months",
                row[["items", "correct", "overregularized", "no_answer"]].to_dict(),
            )
        early = self._run("brown-plus", stop_age=30).paradigms
        predicted = {form for text in early["predicted"] for form in text.split()}
        attested = {".".join(form.sounds) for form in self._run("eng-na").learner.forms}
        yield (
            "forms predicted at 30 months, and found in eng-na",
            (len(predicted), len(predicted & attested)),
        )
        for name, change in (
            ("counts", {}),
            ("GloVe", {"embedding": "pretrained", "embedding.path": self.vectors}),
        ):
            if self.vectors or not change:
                yield (
                    f"Ward clusters, {name}",
                    self._run("brown-plus", change, experiment="clusters").summary["clusters"],
                )

    def order(self) -> Rows:
        yield "order", *CHILDREN, "first three", "last three"
        corpus = self.data / "brown-plus"
        orders = [wuglet.run(corpus, child).orders for child in CHILDREN]

        def row(name: str, values: list[float]) -> Iterable[str]:
            return name, *(f"{v:.2f}" for v in (*values, np.mean(values[:3]), np.mean(values[3:])))

        for name in ("model", "input token frequency", "input type frequency", "this child"):
            yield row(name, [table.set_index("order")["spearman"][name] for table in orders])
        yield row("model against this child", [table["spearman_with_child"][0] for table in orders])
        yield "exact p of the model", *(f"{table['p_value'][0]:.3f}" for table in orders), "", ""
        for stems in THRESHOLDS:
            yield row(
                f"model, {stems} stems",
                [t.set_index("threshold")["spearman"][stems] for t in orders],
            )

        def fits(child: str, change: dict[str, Any], seeds: int) -> list[float]:
            runs = (wuglet.run(corpus, child, overrides=change, seed=seed) for seed in range(seeds))
            return [run.summary["brown"]["spearman"] for run in runs]

        for name, seeds in (("age", 5), ("shuffled", 5), ("reversed", 5)):
            means = [
                float(np.mean(fits(child, {"corpus.order": name}, seeds))) for child in CHILDREN
            ]
            yield row(f"model, {name} order, mean of {seeds} seeds", means)
        spreads = (
            np.quantile(fits(c, {"corpus.order": "resampled"}, 40), [0.025, 0.975])
            for c in CHILDREN
        )
        yield (
            "middle 95% of 40 resamples",
            *(f"{low:.2f}–{high:.2f}" for low, high in spreads),
            "",
            "",
        )

    def held_out(self) -> Rows:
        """Children on whom the criterion of acquisition was never tried while it was chosen."""
        yield "child", "words", "first five", "Spearman", "by token frequency", "by type frequency"
        for corpus, child in OTHER_CHILDREN:
            result = wuglet.run(self.data / "eng-na" / f"{corpus}.zip", child)
            brown = result.summary["brown"]
            fits = (brown[f"spearman{by}"] for by in ("", "_by_tokens", "_by_types"))
            first = " ".join(result.transforms["s2"].head(5))
            yield (
                f"{corpus}/{child}",
                f"{result.summary['tokens']:,}",
                first,
                *(f"{fit:.2f}" for fit in fits),
            )

    def lignos(self) -> Rows:
        yield "input", "first three", "valid", "spurious"
        for child in (None, *CHILDREN):
            result = self._run("brown-plus", {"corpus.child": child}, learner="lignos")
            first = ", ".join(
                f"{row.s2} {row.n_pairs}" for row in result.transforms.head(3).itertuples()
            )
            yield (
                child or "Brown+",
                first,
                *map(result.summary["scores"].get, ("valid", "spurious")),
            )

    def tenenbaum(self) -> Rows:
        yield "experiment", "corpus", "valid / spurious", "with no meaning", "T - 0.02", "T + 0.02"
        for name in ("h1", "h2", "h3", "l1", "l2", "l3"):
            corpus = "brown-plus" if name in ("h1", "l3") else "eng-na"
            source = (
                {"embedding.path": self.vectors}
                if name[0] == "h"
                else {"embedding.corpus": self.data / "eng-na"}
            )
            if all(source.values()):
                threshold = self._run(corpus, source, experiment=name).settings.learner.threshold
                runs = (
                    self._scores(corpus, source | {"learner.threshold": value}, experiment=name)
                    for value in (threshold, None, threshold - 0.02, threshold + 0.02)
                )
                yield name, corpus, *(f"{s['valid']} / {s['spurious']}" for s in runs)

    def schone(self) -> Rows:
        yield "threshold", "precision", "recall", "F"
        for threshold in (0.5, 0.7, 0.9):
            scores = self._scores("brown-plus", {"learner.threshold": threshold}, learner="schone")
            yield threshold, *(f"{scores[name]:.1f}" for name in ("precision", "recall", "f"))


def main() -> None:
    names = [name for name in vars(Tables) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(names)}; all by default")
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("WUGLET_DATA"),
        required="WUGLET_DATA" not in os.environ,
    )
    parser.add_argument(
        "--gold", type=Path, help="a folder of CORPUS.tsv; by default, gold beside the data"
    )
    parser.add_argument("--vectors", type=Path, help="GloVe 6B at 50 dimensions, as text")
    options = parser.parse_args()
    tables = Tables(options.data, options.gold or options.data.parent / "gold", options.vectors)
    for name in options.tables or names:
        print(f"\n## {name}")
        for number, row in enumerate(getattr(tables, name)()):
            cells = list(map(str, row))
            print(
                "|",
                " | ".join(cells),
                "|" + f"\n{'| --- ' * len(cells)}|" * (number == 0),
                flush=True,
            )


if __name__ == "__main__":
    main()
