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
from wuglet.analysis.tables import read_table, write_table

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


@pytest.mark.parametrize(("age", "months"), [("24.5", 24.5), ("730.485", 24)])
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
    with pytest.raises(InputError, match="no header"):
        heard(write(tmp_path / "b.txt", "24\tMOT\thi\n" * 5))


@given(
    st.lists(st.text("='+-@a<>,\" 1") | st.sampled_from(["null", "nan", "NA", "None"]), min_size=1)
)
def test_words_survive_a_table_and_never_start_a_formula(tmp_path, words):
    path = tmp_path / "t.csv"
    write_table(path, {"base": words, "n": [-1.5] * len(words)})
    assert list(read_table(path)["base"]) == words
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
