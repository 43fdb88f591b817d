"""A self-contained page of sections, with its figures also saved as PNG and SVG."""

import base64
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import matplotlib
import pandas as pd
import yaml
from jinja2 import Environment, PackageLoader
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from wuglet.analysis.figures.style import RC
from wuglet.analysis.runs.run import Run
from wuglet.corpora.disk.storage import atomic, write_text
from wuglet.corpora.terms.ages import format_age

CITATIONS = (
    "Wuglet itself: see CITATION.cff in its repository.",
    "MacWhinney, B. (2000). The CHILDES Project: Tools for Analyzing Talk (3rd ed.). Erlbaum. "
    "Also cite the reference that TalkBank gives for each corpus used.",
    "Tenenbaum, A. L., Braginsky, M., and Levy, R. P. Integrating semantics into developmental "
    "models of morphology learning.",
    "Lignos, C., Chan, E., Yang, C., and Marcus, M. P. (2010). Evidence for a morphological "
    "acquisition model from development data. BUCLD 34.",
    "Brown, R. (1973). A First Language: The Early Stages. Harvard University Press.",
)
WIDE, HALF = (7.6, 3.3), (4.0, 3.1)
_DPI = 150


def in_years(frame: pd.DataFrame) -> pd.DataFrame:
    """The table as a page shows it, with ages as years;months."""
    frame = frame.drop(columns="synthetic", errors="ignore")
    ages = [str(name) for name in frame if str(name).endswith("_months")]
    frame = frame.assign(**{name: frame[name].map(format_age, na_action="ignore") for name in ages})
    return frame.rename(columns={name: name.removesuffix("_months") for name in ages})


def time_scale(run: Run) -> str:
    """The column to draw learning against. By age, speech of one age would be a single point."""
    one_age = run.summary["first_age_months"] == run.summary["last_age_months"]
    return "tokens_heard" if one_age else "age_months"


@dataclass
class Section:
    title: str
    paragraphs: list[str] = field(default_factory=list)
    figures: list[dict[str, Any]] = field(default_factory=list)
    tables: list[dict[str, Any]] = field(default_factory=list)

    def table(self, caption: str, frame: pd.DataFrame, folded: bool = False) -> None:
        numeric = [pd.api.types.is_numeric_dtype(frame[name]) for name in frame]
        rows = [list(map(_cell, row)) for row in frame.itertuples(index=False)]
        header = [name if "." in name else name.replace("_", " ") for name in map(str, frame)]
        self.tables.append(
            {
                "caption": caption,
                "header": header,
                "rows": rows,
                "numeric": numeric,
                "folded": folded,
            }
        )


def _cell(value: Any) -> str:
    if pd.isna(value):
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and not value.is_integer():
        return f"{value:.3g}" if abs(value) < 100 else f"{value:,.0f}"
    return f"{value:,.0f}" if isinstance(value, int | float) else str(value)


class Page:
    def __init__(self, folder: Path, title: str, synthetic: bool) -> None:
        self.folder, self.title, self.synthetic = folder, title, synthetic
        self.sections: list[Section] = []

    def section(self, title: str, *paragraphs: str) -> Section:
        self.sections.append(Section(title, list(paragraphs)))
        return self.sections[-1]

    def missing(self, run: Run, title: str, analysis: str) -> bool:
        """Start a section, and say why it is empty if it is."""
        reason = run.summary["unavailable"].get(analysis)
        self.section(title, *filter(None, [reason]))
        return reason is not None

    def figure(
        self,
        name: str,
        caption: str,
        draw: Callable[[Axes], None],
        size: tuple[float, float] = WIDE,
    ) -> None:
        """Draw a figure into the latest section and into figures/."""
        self.panels(name, caption, lambda figure: draw(figure.subplots()), size)

    def panels(
        self,
        name: str,
        caption: str,
        draw: Callable[[Figure], None],
        size: tuple[float, float] = WIDE,
    ) -> None:
        """The same, for a figure that makes its own axes."""
        with matplotlib.rc_context(RC):
            figure = Figure(size, _DPI)
            FigureCanvasAgg(figure)
            draw(figure)
            if self.synthetic:
                figure.suptitle("Synthetic speech, not a child's", color="#a03000", size=10)
            # A figure that keeps a layout engine is drawn twice whenever it is saved.
            ConstrainedLayoutEngine().execute(figure)
            with atomic(self.folder / "figures" / f"{name}.png") as draft:
                figure.savefig(draft, dpi=_DPI, pil_kwargs={"compress_level": 1})
            svg = io.StringIO()
            figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
        write_text(self.folder / "figures" / f"{name}.svg", svg.getvalue())
        source = base64.b64encode(svg.getvalue().encode()).decode()
        self.sections[-1].figures.append(
            {"caption": caption, "source": source, "half": size == HALF}
        )

    def write(self, lead: Sequence[str], summaries: Sequence[dict[str, Any]]) -> None:
        """`summaries` gives the provenance; the config shown is the first run's."""
        hashes = {
            name: sha for summary in summaries for name, sha in summary["corpus_hashes"].items()
        }
        templates = Environment(
            loader=PackageLoader(__package__, ""), autoescape=True, trim_blocks=True
        )
        page = templates.get_template("page.html").render(
            title=self.title,
            synthetic=self.synthetic,
            lead=lead,
            sections=self.sections,
            config=yaml.safe_dump(summaries[0]["config"], sort_keys=False, allow_unicode=True),
            several=len(summaries) > 1,
            versions=summaries[0]["versions"],
            hashes=hashes,
            citations=CITATIONS,
        )
        write_text(self.folder / "report.html", page)
