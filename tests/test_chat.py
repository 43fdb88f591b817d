import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import chat, forget_loaded, heard, selected, write, write_zip
from wuglet import InputError
from wuglet.corpora.loading import load_corpus
from wuglet.corpora.readers import limits

PLAIN = chat(["*MOT: look at the Dogs .", "*CHI: dog !", "*MOT: they're barking ."])
EXPECTED = [(24, "look at the dogs"), (24, "they're barking")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.cha", PLAIN),
        ("a.cha", "\ufeff" + PLAIN),
        ("a.cha", PLAIN.replace("\n", "\r\n")),
        ("a.cha", PLAIN.replace("\n", "\r")),
        ("a.cha", PLAIN.replace("\n", "\n\n")),
        ("a.cha", PLAIN.replace(":\t", ": ")),
        ("A.CHA", PLAIN),
    ],
    ids=["plain", "bom", "crlf", "cr", "blank lines", "spaces", "capitals"],
)
def test_the_way_a_file_is_saved_changes_nothing(tmp_path, name, content):
    file = write(tmp_path / "loose" / name, content)
    mac = {f"Ann/{name}": content, f"__MACOSX/Ann/._{name}": b"\0\5\xff", ".DS_Store": b"\xff"}
    archive = write_zip(tmp_path / "mac.zip", mac)
    assert heard(file) == heard(file.parent) == heard(archive) == EXPECTED


def test_age_order_holds_across_files_with_a_tie_break_that_ignores_packaging(tmp_path):
    files = [
        write(tmp_path / "a.cha", chat(["*MOT: last ."], age="3;0.")),
        write(tmp_path / "b.cha", chat(["*MOT: third ."], name="Zoe")),
        write(tmp_path / "c.cha", chat(["*MOT: second ."])),
        write(tmp_path / "d.cha", chat(["*MOT: first ."], age="1;6.15")),
    ]
    expected = [(18.5, "first"), (24, "second"), (24, "third"), (36, "last")]
    assert heard(*files) == heard(*reversed(files)) == heard(tmp_path) == expected


def test_words_are_what_was_said(tmp_path):
    line = "*MOT: <he go> [/] he goed [: went] &-um goin(g) ba:by xxx , ice+cream@f ."
    assert heard(write(tmp_path / "a.cha", chat([line]))) == [(24, "he goed going baby ice-cream")]


def test_the_target_child_is_found_by_role_and_named_by_its_folder(tmp_path):
    write(
        tmp_path / "Mia" / "father" / "1.cha",
        chat(["*MOT: hi .", "*MAG: no ."], code="MAG", name=""),
    )
    assert heard(tmp_path, child="MIA") == [(24, "hi")]
    assert heard(tmp_path, roles=["Target_Child"]) == [(24, "no")]


def test_children_of_one_name_stay_apart(tmp_path):
    for corpus in ("North", "South"):
        write(tmp_path / f"{corpus}.cha", chat([f"*MOT: {corpus} ."], corpus=corpus))
    assert heard(tmp_path, child="south/ann") == [(24, "south")]
    for name in ("Ann", "Bob"):
        with pytest.raises(InputError, match="Choose from: North/Ann, South/Ann"):
            heard(tmp_path, child=name)


def test_only_known_adults_are_heard_by_default(tmp_path):
    lines = ["*MOT: a .", "*PAR0: b .", "*BRO: c .", "*ZZZ: d ."]
    file = write(
        tmp_path / "a.cha", chat(lines, others="MOT Mother, PAR0 Participant, BRO Brother")
    )
    assert heard(file) == [(24, "a")]
    assert selected(file).skips.counts["utterances by a role not heard: unidentified"] == 1
    assert [text for _, text in heard(file, roles=["all"])] == ["a", "b", "c", "d"]
    with pytest.raises(InputError, match=r"corpus\.roles.*brother"):
        heard(file, roles=["mohter"])


def test_broken_mor_is_heard_and_counted(tmp_path):
    file = write(tmp_path / "a.cha", chat(["*MOT: two words .", "%mor: n|one ."]))
    assert heard(file) == [(24, "two words")]
    assert [n for why, n in selected(file).skips.counts.items() if "%mor" in why] == [1]


def test_a_transcript_with_no_age_is_counted_unless_its_headers_settle_it(tmp_path):
    dates = "@Birth of CHI:\t01-JAN-2000\n@Date:\t01-JAN-2002\n"
    write(tmp_path / "a.cha", chat(["*MOT: dated ."], age="", headers=dates))
    write(tmp_path / "b.cha", chat(["*MOT: stated ."], age="", headers="@Age of CHI:\t2;6.\n"))
    write(tmp_path / "c.cha", chat(["*MOT: lost ."], age=""))
    assert heard(tmp_path) == [(24.02, "dated"), (30, "stated")]
    lost = selected(tmp_path).skips.names["transcripts with no age for a target child"]
    assert lost == [f"{tmp_path.name}/c.cha"]


def test_a_transcript_given_twice_is_heard_once(tmp_path):
    file = write(tmp_path / "a.cha", PLAIN)
    archive = write_zip(tmp_path / "copy.zip", {"other/b.cha": PLAIN.replace("\n", "\r\n")})
    assert heard(file, archive) == EXPECTED
    assert selected(file, archive).skips.counts["transcripts given twice"] == 1


def test_a_copy_is_known_by_its_speech_unless_the_headers_name_another_child(tmp_path):
    lines = [f"*MOT: word{number} ." for number in range(25)]
    for folder, name in (("a", ""), ("b", ""), ("c", "Cy"), ("d", "Di")):
        write(tmp_path / folder / "1.cha", chat(lines, name=name))
    assert selected(tmp_path).children == ["Test/a", "Test/Cy", "Test/Di"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("Brown.zip", "<!DOCTYPE html><html>Log in</html>", "HTML"),
        ("Brown.zip", "", "empty"),
        ("Brown.zip", "PK\3\4 cut short", "cannot unzip"),
        ("a.cha", "", "empty"),
        ("a.cha", PLAIN.replace("Dogs", "niño").encode("latin-1"), "UTF-8"),
        ("a.cha", PLAIN.encode("utf-16"), "UTF-8"),
        ("a.xml", '<?xml version="1.0"?><CHAT/>', "XML"),
        ("a.cha", "just some words", "@Participants"),
        ("a.cha", chat(["*MOT: " + "a " * 10_001 + "."]), "limit"),
        ("a.cha", chat(["*MOT: " + "a" * 201 + " ."]), "limit"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"{re.escape(name)}.*{cause}"):
        load_corpus([str(write(tmp_path / name, content))])


def test_a_bad_zip_member_is_named(tmp_path):
    with pytest.raises(InputError, match=r"x\.zip: Ann/b\.cha.*UTF-8"):
        heard(write_zip(tmp_path / "x.zip", {"Ann/a.cha": PLAIN, "Ann/b.cha": b"\xff"}))
    with pytest.raises(InputError, match=r"y\.zip.*XML"):
        heard(write_zip(tmp_path / "y.zip", {"a.xml": "<CHAT/>"}))


def test_a_selection_with_no_speech_says_why(tmp_path):
    file = write(tmp_path / "a.cha", chat(["*CHI: alone ."]))
    with pytest.raises(InputError, match=r"no speech by adults.*target_child"):
        heard(file)
    with pytest.raises(InputError, match="no speech between 30"):
        heard(file, min_age=30)


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_UNPACKED_BYTES", "MAX_CHAT_BYTES"])
def test_a_zip_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match="the limit is 1"):
        heard(write_zip(tmp_path / f"{limit}.zip", {"a.cha": PLAIN, "b.cha": PLAIN}))


def test_nothing_is_unpacked_from_a_zip(tmp_path):
    (tmp_path / "in").mkdir()
    archive = write_zip(tmp_path / "in" / "x.zip", {"../out.cha": PLAIN})
    assert heard(archive) == EXPECTED
    assert [path.name for path in tmp_path.rglob("*.*")] == ["x.zip"]


def test_the_cache_follows_content_and_is_rebuilt_when_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("WUGLET_CACHE_DIR", str(tmp_path / "cache"))
    file = write(tmp_path / "a.cha", PLAIN)
    assert heard(file) == EXPECTED
    entries = {entry: entry.read_bytes() for entry in (tmp_path / "cache").iterdir()}
    for entry, whole in entries.items():
        for damaged in (b"", whole[:200], whole[:300] + b"\xff" * 50 + whole[350:]):
            entry.write_bytes(damaged)
            forget_loaded()
            assert heard(file) == EXPECTED
    forget_loaded()
    monkeypatch.setattr("wuglet.corpora.readers.formats.read_chat", None)
    assert heard(file) == EXPECTED
    monkeypatch.undo()
    write(file, PLAIN.replace("Dogs", "cats"))
    assert heard(file)[0] == (24, "look at the cats")


def test_markup_is_read_only_on_demand_and_again_if_its_entry_is_lost(tmp_path, monkeypatch):
    monkeypatch.setenv("WUGLET_CACHE_DIR", str(tmp_path / "cache"))
    file = write(tmp_path / "a.cha", chat(["*MOT: lost hens .", "%mor: adj|lost n|hen-PL ."]))
    load_corpus([str(file)])
    [entry] = (tmp_path / "cache").glob("markup-*")
    entry.unlink()
    forget_loaded()
    corpus = load_corpus([str(file)])
    text = file.read_text()
    write(file, text.replace("hen-PL", "cow-PL"))
    with pytest.raises(InputError, match=r"a\.cha: it was changed during the run"):
        corpus.read_markup()
    write(file, text)
    assert not entry.exists()
    assert [corpus.markup.mor_items[tag] for tag in corpus.markup.tags] == ["adj|lost", "n|hen-PL"]
    assert entry.exists()


@given(st.lists(st.text("ab <>[]:/&+@(). \t0x\n*%|“", max_size=30), max_size=5))
def test_any_main_tier_is_read_or_refused(tmp_path, lines):
    file = write(tmp_path / "a.cha", chat(["*MOT: sure .", *(f"*MOT: {line}" for line in lines)]))
    corpus = load_corpus([str(file)])
    assert corpus.lengths.sum() == len(corpus.tokens) == len(corpus.markup.tags)
    assert heard(file)[0] == (24, "sure")
