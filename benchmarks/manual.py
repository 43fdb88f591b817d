"""Writing measured figures into the manual, between a section's two markers."""

import argparse
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

DOCS = Path(__file__).parents[1] / "docs"
#: A header, then rows, and then any paragraphs as plain strings.
Rows = Iterator[Iterable[Any]]


def options_for(description: str | None, sections: Iterable[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(sections)}; all by default")
    data = os.environ.get("WUGLET_DATA")
    parser.add_argument("--data", type=Path, default=data, required=not data)
    parser.add_argument("--vectors", type=Path, help="GloVe 6B at 50 dimensions, as text")
    parser.add_argument("--docs", type=Path, default=DOCS, help="the folder of the pages to write")
    return parser


def publish_all(sections: Mapping[str, Callable[[], Rows]], options: argparse.Namespace) -> None:
    """A section that yields nothing, for want of an input, keeps what its page has."""
    if unknown := set(options.sections) - set(sections):
        raise SystemExit(f"There is no section {min(unknown)}. Choose from: {', '.join(sections)}.")
    for name in options.sections or sections:
        print(f"\n## {name}", flush=True)
        lines: list[str] = []
        for row in sections[name]():
            cells = list(map(str, row))
            new = [f"| {' | '.join(cells)} |", *["| --- " * len(cells) + "|"] * (not lines)]
            new = ["", row] if isinstance(row, str) else new
            print(*new, sep="\n", flush=True)
            lines += new
        if lines:
            publish(name, "\n".join(lines), options.docs)
        else:
            print("Not measured: it needs --vectors.")


def publish(name: str, text: str, docs: Path) -> None:
    marked = re.compile(rf"(<!-- {name} -->\n).*?(<!-- /{name} -->)", re.DOTALL)
    for page in docs.glob("*.md"):
        if marked.search(old := page.read_text("utf-8")):
            page.write_text(marked.sub(lambda m: f"{m[1]}\n{text}\n\n{m[2]}", old), "utf-8")
            return
    raise SystemExit(f"No page in {docs} has the markers <!-- {name} --> and <!-- /{name} -->.")
