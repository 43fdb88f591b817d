import os
import subprocess
import sys
import zipfile
from pathlib import Path

import wuglet
from wuglet.corpora import loading
from wuglet.corpora.loading import load_corpus
from wuglet.corpora.selection import select

COMMAND = str(Path(sys.executable).with_name("wuglet"))
SMALL = {"corpus.demo_tokens": 30_000}


def chat(
    lines, age="2;0.0", name="Ann", corpus="Test", code="CHI", headers="", others="MOT Mother"
):
    ids = "".join(
        f"@ID:\teng|{corpus}|{person.split()[0]}|||||{person.split()[-1]}|||\n"
        for person in others.split(", ")
    )
    return (
        f"@UTF8\n@Begin\n@Languages:\teng\n@Participants:\t{code} {name} Target_Child, {others}\n"
        f"@ID:\teng|{corpus}|{code}|{age}||||Target_Child|||\n{ids}{headers}"
        + "".join(line.replace(": ", ":\t", 1) + "\n" for line in lines)
        + "@End\n"
    )


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def selected(*paths, child=None, language=None, corrections=None, **options):
    names = [str(path) for path in paths]
    corpus = load_corpus(names, child=child, language=language, corrections=corrections)
    return select(corpus, "the corpus", **options)


def forget_loaded():
    """As if in a new process."""
    for memo in (loading._whole, loading._roster, loading._parsed):
        memo.cache_clear()


def heard(*paths, **options):
    """Each utterance heard, with its age."""
    selection = selected(*paths, **options)
    corpus, (utterances, places) = selection.corpus, selection.heard()
    starts = corpus.first_tokens
    return [
        (
            round(selection.chosen[place].age, 2),
            " ".join(corpus.words[word] for word in corpus.tokens[starts[n] : starts[n + 1]]),
        )
        for n, place in zip(utterances, places, strict=True)
    ]


def small_run(overrides=None, **settings):
    return wuglet.run(overrides=SMALL | (overrides or {}), **{"report": False} | settings)


def command(*arguments, cwd, env=None, **options):
    return subprocess.run(
        [COMMAND, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        text=True,
        **options,
    )


def tables(folder):
    found = {path.name: path.read_text("utf-8") for path in Path(folder).glob("*.csv")}
    assert "pairs.csv" in found
    return found


def names(result):
    table = result.transforms
    return list(zip(table["s1"], table["s2"], strict=True))


def pair_set(result):
    return set(zip(result.pairs["base"], result.pairs["derived"], strict=True))
