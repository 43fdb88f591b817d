"""The docs' commands and examples run, with a generated corpus in the place of Brown.zip."""

import doctest
import os
import re
import subprocess
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

import wuglet
from helpers import COMMAND, tables, write, write_zip
from wuglet.agents.settings import SCHEMAS
from wuglet.conf.schema import RunSettings
from wuglet.corpora.demo.generator import generate

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "".join(page.read_text() for page in PAGES)


def follow(page, folder):
    """Save the blocks that begin with a file name, and run the others but for make and pip."""
    children = {"Eve": (10_000, 0), "Adam": (4000, 1)}
    write_zip(
        folder / "Brown.zip",
        {
            f"{child}/{name}": text.replace("Robin", child)
            for child, size_and_seed in children.items()
            for name, text in generate(*size_and_seed)
        },
    )
    write_zip(write(folder / "Eng-NA" / "Robin.zip", ""), dict(generate(4000, 2)))
    env = os.environ | {
        "PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}",
        "MPLBACKEND": "Agg",
    }
    printed = ""
    for language, code in re.findall(r"```(\w+)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL):
        if name := re.match(r"# (\S+\.(py|yaml|csv))\n", code):
            write(folder / name[1], code[name.end() :])
        elif language in ("sh", "python") and not re.match("make|pip", code):
            runner = ["bash", "-ec"] if language == "sh" else [sys.executable, "-c"]
            done = subprocess.run(
                [*runner, code], cwd=folder, env=env, capture_output=True, text=True
            )
            assert done.returncode == 0, done.stderr
            printed += done.stdout
    return printed


def test_the_readme(tmp_path):
    assert "($, z)" in follow("README.md", tmp_path)


def test_the_tutorial(tmp_path):
    printed = follow("docs/tutorial.md", tmp_path)
    assert "w.ah.g.z" in printed
    assert "accepted" in printed
    assert tables(tmp_path / "resumed") == tables(tmp_path / "eve")
    assert "4 of 4 runs finished" in printed
    assert "Concordance with each child's own order" in printed
    assert "voiceless" in tables(tmp_path / "wugs")["wugs.csv"]
    assert "The past tense" in (tmp_path / "past" / "report.html").read_text()
    written = [*tables(tmp_path / "growing"), *(one.name for one in tmp_path.glob("cohort/*.*"))]
    assert [name for name in written if name not in MANUAL] == []


def test_the_extensions(tmp_path, monkeypatch):
    printed = follow("docs/extending.md", tmp_path)
    assert "ends with 1 transform and" in printed
    assert re.search(r"36 months: [1-9]\d* transforms", printed)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    overrides = ["hydra.searchpath=[file://my_conf]", "learner=add_s"]
    wuglet.run(overrides=overrides, stop_age=24, folder="first", report=False)
    assert wuglet.run(resume="first").pairs.equals(wuglet.run(overrides=overrides).pairs)


def test_the_pylangacq_example(tmp_path):
    assert re.match(r"\[0\.\d+, ", follow("docs/corpora.md", tmp_path))


def test_the_package_example():
    assert doctest.testmod(wuglet) == (0, 3)


def test_every_setting_is_documented():
    schemas = [kind for kinds in SCHEMAS.values() for kind in kinds.values()]
    schemas += [RunSettings, *(one.type for one in fields(RunSettings) if is_dataclass(one.type))]
    names = {one.name for schema in schemas for one in fields(schema)} - {"_target_"}
    assert [name for name in sorted(names) if not re.search(rf"[`.]{name}[`.]", MANUAL)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
