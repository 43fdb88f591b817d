import csv
import io
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wuglet
from helpers import heard, selected, write
from wuglet import InputError
from wuglet.analysis.mor.annotations import annotate
from wuglet.analysis.runs.tables import read_table, write_table
from wuglet.corpora.stream import build_stream

ROWS = [
    ["3.05E+01", "Mother.", "Look, a dog!"],
    ["2;0", "MOT", "null nan None"],
    ["30.5", "CHI", "dog"],
]
EXPECTED = [(24, "null nan none"), (30.5, "look a dog")]


def saved(rows, separator=",", end="\n", above=""):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end).writerows(rows)
    return above.replace("\n", end) + text.getvalue()


@given(
    separator=st.sampled_from(",;\t|"),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    above=st.sampled_from(["", "\ufeff", "Ann's diary, 2020\n\n", "sep=;\n"]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
    order=st.permutations(range(3)),
    gap=st.sampled_from([[], ["", "", ""]]),
)
def test_a_table_reads_alike_however_it_is_saved(tmp_path, separator, end, above, case, order, gap):
    rows = [[row[n] for n in order] for row in [list(map(case, ["age", "speaker", "text"])), *ROWS]]
    text = saved([*rows[:2], gap, *rows[2:], gap], separator, end, above)
    assert heard(write(tmp_path / "ann.csv", text)) == EXPECTED


@pytest.mark.parametrize(
    ("age", "months"), [("24.5", 24.5), ("730.485", 24), ("3.0226494671348487", 3.02)]
)
def test_childes_db_exports_count_months_or_days(tmp_path, age, months):
    header = ["gloss", "utterance_order", "speaker_role", "target_child_name", "target_child_age"]
    rows = [
        ["two", 2, "Mother", "Ann", age],
        ["one", 1, "Father", "Ann", age],
        ["x", 3, "Mother", "Ann", "NA"],
    ]
    file = write(tmp_path / "export.csv", saved([header, *rows]))
    assert heard(file, child="ann") == [(months, "one"), (months, "two")]
    assert selected(file).skips.counts["table rows with no age"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("age,speaker,text\n2.5,MOT,hi\n", "may not be months"),
        ("age,speaker,text\n3.04,MOT,hi\n9.01,MOT,ho\n", "unit is unclear"),
        ("age,speaker,text\n120,MOT,hi\n200,MOT,ho\n", "unit is unclear"),
        ("target_child_age,speaker,text\n80,MOT,hi\n250,MOT,ho\n", "unit is unclear"),
        ("age_years,speaker,text\n2.03,MOT,hi\n2.10,MOT,ho\n", "years and months"),
        ('age,speaker,text\n24,MOT,"hi\n\n24,MOT,there\n', "line 2: a quote is not closed"),
        ("age,speaker,gloss,count\n24,MOT,hen,12\n", "get_types"),
        ("age,speaker,gloss,token_order,utterance_id\n24,MOT,hen,3,1\n", "some words only"),
        ("age,speaker,text\ntwo,MOT,hi\n", "line 2: cannot read the age 'two'"),
        ("age,speaker,text\n24,MOT,hi, you\n", "line 2 has more cells"),
        ('age,speaker,text\n24,MOT,"hi\n24,MOT,there\n', "line 2: a quote is not closed"),
        ("when,who,what\n24,MOT,hi\n", "no header with the columns age, speaker, text"),
        ("age,speaker,text,text\n24,MOT,hi,ho\n", "two columns"),
    ],
)
def test_an_ambiguous_table_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"t\.csv.*{message}"):
        heard(write(tmp_path / "t.csv", text))


def test_plain_text_is_prose_unless_it_looks_like_a_table(tmp_path):
    assert heard(write(tmp_path / "a.txt", "Dogs bark. Cats, too.\n")) == [
        (0, "dogs bark"),
        (0, "cats too"),
    ]
    assert len(heard(write(tmp_path / "b.txt", "Well, mother, yes.\n" * 4))) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("24\tMOT\thi\n" * 5, "no header"),
        ("24, MOT, hi, you\n25, CHI, hi\n", "no header"),
        ("months, who, said\n24, Jo, hi\n25, Al, hi you\n", "no header"),
        ("24 MOT hi there\n", "no header"),
        ("*MOT: hi there\n*CHI: hi\n", "no header"),
        ('Notes\nage,who,text\n24,Jo,"hi, you"\n', "it lacks 'speaker'"),
    ],
)
def test_a_txt_file_that_looks_like_a_table_is_never_prose(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        heard(write(tmp_path / "a.txt", text))


@pytest.mark.parametrize(
    "text",
    [
        '"","age","speaker","text"\n"1",24,"MOT","na hen"\n"2",24,"MOT",NA\n"3",NA,NA,NA\n',
        '"age"\t"speaker"\t"text"\n"4"\t24\t"MOT"\t"na hen"\n',
        '"age" "speaker" "text"\n"1" 24 "MOT" "na hen"\n',
        "age,speaker,text\n24,MOT,<b>na</b>&nbsp;hen\n24,MOT,#NAME?\n48,,\n",
        "age,speaker,text\n2 years,MOT,na hen\n",
        "Age (years),speaker,text\n2,MOT,na hen\n",
    ],
)
def test_what_r_and_excel_write(tmp_path, text):
    file = write(tmp_path / "a.csv", text)
    assert heard(file) == [(24, "na hen")]
    assert len(selected(file).recordings) == 1


def test_a_token_export_is_regrouped_and_its_stems_are_the_gold(tmp_path):
    header = ["gloss", "stem", "token_order", "utterance_id", "speaker_role", "target_child_age"]
    tokens = [("hen", "hen", 1, 10), ("ran", "run", 2, 9), ("hens", "hen", 1, 9)]
    file = write(tmp_path / "t.csv", saved([header, *([*one, "Mother", 24] for one in tokens)]))
    assert heard(file) == [(24, "hens ran"), (24, "hen")]
    selection = selected(file)
    lemmas = annotate(build_stream([selection], lambda words: [()] * len(words)), 2).lemmas
    assert lemmas == {"hen": "hen", "hens": "hen", "ran": "run"}
    assert selection.stems_only


@given(
    st.lists(st.text("='+-@a<>,\" 1") | st.sampled_from(["null", "nan", "NA", "None"]), min_size=1)
)
def test_words_survive_a_table_and_never_start_a_formula(tmp_path, words):
    path = tmp_path / "t.csv"
    write_table(path, {"base": words, "n": [-1.5] * len(words)})
    assert list(read_table(path, ["base"])["base"]) == words
    with path.open(newline="") as file:
        assert not any(row[0].startswith(tuple("=+-@")) for row in csv.reader(file))


def test_odd_words_stay_text_in_tables_page_and_figures(tmp_path, demo_folder):
    said = [text for _, text in heard(demo_folder)]
    counts = Counter(" ".join(said).split())
    nouns = [word for word, _ in counts.most_common() if len(word) > 3 and counts[word + "s"] > 5]
    odd = dict(zip(nouns, ["null", "nan", "none", "true", "1e3"], strict=False))
    renamed = re.compile(rf"\b({'|'.join(odd)})")
    rows = [[24, "MOT", renamed.sub(lambda stem: odd[stem[0]], text)] for text in said]
    rows.append([24, "MOT", "=1+1 <b>x</b> $a^$"])
    corpus = write(tmp_path / "<i>.csv", saved([["age_months", "speaker", "text"], *rows]))
    wuglet.run(corpus, units="letters", folder=tmp_path / "run")
    assert set(odd.values()) <= set(wuglet.load(tmp_path / "run").pairs["base"])
    page = (tmp_path / "run" / "report.html").read_text()
    assert "&lt;i&gt;" in page
    assert "<i>" not in page
    assert "<b>" not in page


def test_another_child_is_not_the_target_in_an_export_without_the_targets_speech(tmp_path):
    header = "gloss,speaker_role,speaker_id,target_child_id,target_child_name,age_months\n"
    rows = "look,Mother,2,1,Ann,20\nmine,Child,3,1,Ann,20\n"
    others = write(tmp_path / "others.csv", header + rows)
    assert heard(others, roles=["mother", "target_child"]) == [(20, "look")]
    own = write(tmp_path / "own.csv", header + rows.replace("Child,3", "Child,1.0"))
    assert heard(own, roles=["mother", "target_child"]) == [(20, "look"), (20, "mine")]


@pytest.mark.parametrize(
    ("rows", "children"),
    [
        ("p1,MOT p1,CHI p2,MOT", {"p1", "p2"}),
        ("p1,MOT p2,MOT", {"p1", "p2"}),
        ("Jo,MOT Al,FAT", {"t"}),
        ("MOT,adult FAT,adult", {"t"}),
    ],
)
def test_a_participant_column_names_children_unless_it_names_speakers(tmp_path, rows, children):
    text = "Participant ID,speaker,age,text\n" + "".join(f"{r},24,hi\n" for r in rows.split())
    assert {one.child for one in selected(write(tmp_path / "t.csv", text)).chosen} == children
