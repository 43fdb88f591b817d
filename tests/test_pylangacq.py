import pylangacq
import pytest

import wuglet
from helpers import chat, heard, write, write_zip
from wuglet.corpora.pylangacq_readers import saved

LINES = ["*MOT: the dog goed [: went] .", "%com: aside", "*FAT: two cats .", "*CHI: dog ."]
FAMILY = "MOT Mother, FAT Father"


def read(path):
    return pylangacq.read_chat(path, strict=False)


def test_a_reader_gives_the_run_that_its_files_give(demo_folder, tmp_path):
    options = {"learner": "lignos", "report": False}
    whole = wuglet.run(demo_folder, **options)
    wuglet.run(read(demo_folder), stop_age=24, folder=tmp_path / "run", **options)
    resumed = wuglet.run(resume=tmp_path / "run")
    assert len(whole.pairs)
    assert resumed.pairs.equals(whole.pairs)
    assert resumed.child_mlu.equals(whole.child_mlu)


def test_filters_hold_and_the_child_keeps_her_age(tmp_path):
    for name, age in (("a", "2;0."), ("b", "3;0.")):
        write(tmp_path / "Ann" / f"{name}.cha", chat(LINES, age, others=FAMILY))
    reader = read(tmp_path).filter(files=r"b\.cha", participants="MOT")
    assert heard(saved(reader)) == [(36, "the dog goed")]


def test_the_same_strings_are_the_same_corpus():
    texts = [chat([f"*MOT: {word} ."]) for word in ("one", "two", "three", "four")]
    first, second = (saved(pylangacq.CHAT.from_strs(texts, strict=False)) for _ in range(2))
    assert first == second
    assert [said for _, said in heard(first)] == ["one", "two", "three", "four"]


def test_files_of_one_name_from_two_readers_are_both_heard(tmp_path):
    zips = [write_zip(tmp_path / f"{w}.zip", {"a.cha": chat([f"*MOT: {w} ."])}) for w in "ab"]
    assert len(heard(saved(read(zips[0]) + read(zips[1])))) == 2


def test_a_reader_with_nothing_to_hear_is_refused():
    reader = pylangacq.CHAT.from_strs([chat(["*MOT: dogs ."])], strict=False)
    with pytest.raises(wuglet.InputError, match="from_utterances"):
        wuglet.run(pylangacq.CHAT.from_utterances(reader.utterances()))
    with pytest.raises(wuglet.InputError, match="no transcripts"):
        wuglet.run(reader.filter(files="nothing"))


def test_a_childs_transcripts_come_in_age_order(tmp_path):
    pasted = chat(["*MOT: three ."], "3;0.") + chat(["*MOT: one ."], "1;0.")
    members = {"a.cha": pasted, "b.cha": chat(["*MOT: two ."], "2;0.")}
    members["c.cha"] = chat(["*MOT: other ."], name="Bob")
    reader = wuglet.transcripts(write_zip(tmp_path / "all.zip", members), "Ann")
    assert [age.years for age in reader.ages()] == [1, 2, 3]
    assert heard(saved(reader)) == [(12, "one"), (24, "two"), (36, "three")]


def test_a_table_is_not_offered_as_chat(tmp_path):
    table = write(tmp_path / "ann.csv", "age,speaker,text\n2;0,MOT,dogs\n")
    with pytest.raises(wuglet.InputError, match="only CHAT"):
        wuglet.transcripts(table, "ann")
