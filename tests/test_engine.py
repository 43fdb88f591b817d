"""The clock, its processes and the recorder, around a learner that follows a script."""

from math import inf
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripted import AGENT, PLURAL, Scripted, stream_of

import wuglet
from wuglet.analysis.accuracy.gold import Gold
from wuglet.analysis.accuracy.scores import score_through_time
from wuglet.corpora.disk.storage import load_tree, save_tree
from wuglet.corpora.probes import Probe
from wuglet.corpora.speech import WordForm
from wuglet.simulate.engine import processes
from wuglet.simulate.engine.clock import Simulation
from wuglet.simulate.engine.recorder import Recorder
from wuglet.simulate.engine.slot_tracker import SlotTracker
from wuglet.simulate.output.learner_tables import LearnerTables
from wuglet.simulate.output.model import Model
from wuglet.simulate.settings.stages import Stage
from wuglet.simulate.watching import watch

WORDS = ["cat", "cats", "dog", "dogs", "sing", "singer", "sings", "the"]
#: 20, 40, none and 60 words.
TRANSCRIPTS = [(12, 10), (13.5, 20), (14, 0), (17, 30)]
PROBES = [Probe(WordForm("wug", tuple("wug")), ((WordForm("a", ("a",)), WordForm("b", ("b",))),))]


def simulation(learner, transcripts=TRANSCRIPTS, **more):
    parts = {"consolidating": processes.Consolidating(), **more, "hearing": processes.Hearing()}
    return Simulation(stream_of(WORDS, transcripts), learner, Recorder(), parts)


def finish(running, transcripts=None):
    for _ in running.steps(transcripts or len(running.stream.ages)):
        pass
    return running


class Diary(wuglet.Periodic):
    saved = (*wuglet.Periodic.saved, "entries")

    def __init__(self, every, entries=None):
        super().__init__(every)
        self.entries = [] if entries is None else entries

    def tick(self, simulation):
        self.entries.append([simulation.now, simulation.learner.tokens_heard, self.every])


def test_only_hearing_hears_and_only_up_to_the_stop():
    deaf = simulation(Scripted(), diary=Diary(1))
    del deaf.processes["hearing"]
    assert finish(deaf).learner.tokens_heard == 0
    assert finish(simulation(Scripted()), 2).learner.tokens_heard == 60


def test_the_learner_consolidates_inside_a_transcript_at_the_end_of_an_utterance():
    done = finish(simulation(Scripted(every=25)))
    moments = [(row["age_months"], row["tokens_heard"]) for row in done.recorder.trajectory]
    assert moments == [(13.5, 26), (13.5, 52), (17, 78), (17, 104)]


def test_a_periodic_process_follows_the_speech_of_its_age_and_skips_silence():
    diary = Diary(1)
    finish(simulation(Scripted(), diary=diary))
    assert diary.entries == [[12, 20, 1], [14, 60, 1], [17, 120, 1]]


def test_processes_that_share_a_moment_act_in_their_order_whoever_waited_longer():
    entries = []
    finish(simulation(Scripted(), [(1, 1), (2, 1)], a=Diary(1, entries), b=Diary(2, entries)))
    assert entries == [[1, 2, 1], [2, 4, 1], [2, 4, 2]]


def test_rounding_does_not_reorder_them():
    assert 0.7 + (2.9 - 0.7) > 2.9
    asking = processes.Asking({0.7: PROBES, 2.9: PROBES})
    done = finish(simulation(Scripted(), [(0.7, 5), (2.9, 5)], asking=asking, staging=staging(2.9)))
    assert asking.answers[1][1][0].sounds[0] == "0"
    assert done.learner.tokens_consolidated == 10


def test_the_last_test_replaces_one_of_the_same_age():
    done = finish(simulation(Scripted(), probing=processes.Probing(PROBES, 1)))
    done.consolidate(closing=True)
    done.recorder.probe(done.age, done.learner, PROBES)
    heard = [(age, answers[0].sounds[0]) for age, _, answers in done.recorder.sittings]
    assert heard == [(12, "0"), (13.5, "0"), (17, "120")]


def test_a_process_of_ones_own_acts_at_any_utterance():
    class Once(wuglet.Process):
        heard = None

        def due(self, simulation):
            return None if self.heard else wuglet.Moment(13.5, 17)

        def act(self, simulation):
            self.heard = simulation.learner.tokens_heard

    assert finish(simulation(Scripted(), once=Once())).processes["once"].heard == 34


def staging(*ages):
    stages = [Stage(age, {}, SimpleNamespace(name=f"from {age}"), None) for age in ages]
    return processes.Staging(stages, ages)


def test_a_stage_begins_before_its_first_transcript_once_the_last_has_been_learned():
    done = finish(simulation(Scripted(), staging=staging(13.5, 17, inf)))
    done.consolidate()
    assert done.learner.log == [[20, "first"], [60, "from 13.5"], [120, "from 17"]]


def test_after_a_stage_the_learner_consolidates_when_it_now_wants_to():
    done = finish(simulation(Scripted(every=50), staging=staging(13.5)))
    assert [heard for heard, _ in done.learner.log] == [20, 70, 120]


def test_a_batch_learner_relearns_after_the_transcripts_of_its_ages_if_they_are_news():
    done = finish(simulation(Scripted(), relearning=processes.Relearning([13.5, 15])))
    assert done.learner.log == [[60, "first"]]


def test_forgetting_is_by_the_months_that_pass_and_shows_in_the_next_test():
    tests = processes.Probing(PROBES, 1)
    done = finish(simulation(Scripted(), probing=tests, forgetting=processes.Forgetting()))
    assert done.learner.forgotten == 5
    assert [answers[0].sounds[1] for _, _, answers in done.recorder.sittings] == ["0", "0", "2"]


def test_a_measure_asks_before_the_transcripts_of_an_age_and_teaches_nothing():
    asking = processes.Asking({13.5: PROBES, 17: PROBES, 30: PROBES, inf: PROBES})
    done = finish(simulation(Scripted(every=16), asking=asking))
    asking.close(done)
    heard = {age: answers[0].sounds[0] for age, answers in asking.answers}
    assert heard == {13.5: "16", 17: "48", inf: "112"}
    assert done.learner.log == finish(simulation(Scripted(every=16))).learner.log


@given(
    st.lists(st.tuples(st.sampled_from([1, 1.1, 2, 2.7, 3, 7]), st.integers(0, 9)), max_size=6),
    st.integers(8, 20),
    st.integers(0, 40),
)
def test_a_simulation_saved_at_any_step_goes_on_as_if_unbroken(
    tmp_path_factory, later, every, step
):
    def new():
        return simulation(
            Scripted(every, [[("cat", "cats", PLURAL, 0)], []] * 3),
            [(1, 4), *sorted(later)],
            probing=processes.Probing(PROBES, 1),
            forgetting=processes.Forgetting(),
            asking=processes.Asking({2: PROBES, 3: PROBES}),
            diary=Diary(0.5),
            relearning=processes.Relearning([1.1, 2.7]),
        )

    def stored(running):
        save_tree(path, running.state())
        return load_tree(path)

    def outcome(done):
        own = (done.processes["asking"].answers, done.processes["diary"].entries)
        return done.learner.log, done.recorder.sittings, done.recorder.links.ended.tolist(), own

    path, first, second = tmp_path_factory.mktemp("state") / "state.npz", new(), new()
    for _ in zip(range(step), first.steps(len(later) + 1), strict=False):
        pass
    second.restore(stored(first))
    assert outcome(finish(second)) == outcome(finish(new()))


def test_progress_and_checkpoints_go_on_within_one_long_transcript():
    running, shown, saved = simulation(Scripted(every=100), [(0, 500)]), [], []
    progress = SimpleNamespace(heard=lambda one: shown.append(one.learner.tokens_heard))
    assert watch(running, 1, progress, lambda: saved.append(running.position), seconds=0)
    assert shown == list(range(100, 1001, 100))
    assert saved == list(range(50, 501, 50))


@pytest.fixture(scope="module")
def recorded():
    cats, dogs, sings = (
        ("cat", "cats", PLURAL),
        ("dog", "dogs", PLURAL),
        ("sing", "sings", PLURAL),
    )
    script = [
        [(*cats, 0), ("sing", "singer", AGENT, 1)],
        [(*cats, 1), (*dogs, 1), (*sings, 0)],
        [(*cats, 1), (*dogs, 1), (*sings, 0), ("sing", "singer", AGENT, None)],
    ]
    done = finish(
        simulation(Scripted(40, script, lambda step, slot: (step, slot) > (1, 1) and slot))
    )
    model = Model.of(done.learner, "letters", "", None)
    return done.recorder, LearnerTables(model, done.recorder, done.recorder.slots.history()).all()


def rows(table, *columns):
    return list(zip(*(table[name] for name in columns), strict=True))


def test_transforms_are_adopted_and_retracted(recorded):
    assert rows(recorded[1]["events"], "tokens_heard", "event", "s2", "n_pairs") == [
        (40, "adopted", "s", 1),
        (40, "adopted", "er", 1),
        (80, "retracted", "er", 0),
        (120, "adopted", "er", 1),
    ]
    assert rows(recorded[1]["transforms"], "s2", "tokens_heard") == [("s", 40), ("er", 120)]


def test_a_slot_keeps_its_number_through_the_run_and_its_productivity_is_an_event(recorded):
    assert [one.slot.tolist() for one in recorded[0].slots.history()] == [
        [-1, 1, -1, -1, -1, 2, -1, -1],
        *[[-1, 1, -1, 1, -1, -1, 0, -1]] * 2,
    ]
    assert rows(recorded[1]["slot_events"], "tokens_heard", "event", "slot", "examples") == [
        (80, "productive", 2, "cat/cats dog/dogs")
    ]


def test_one_stray_form_does_not_make_two_slots_one():
    tracker, words = SlotTracker(), np.arange(5)
    for slot in ([0, 0, 0, -1, -1], [-1, -1, 0, 0, 0]):
        tracker.note(wuglet.Paradigms([], words, words, np.array(slot), np.ones(1, bool)))
    assert [one.slot[2] for one in tracker.history()] == [1, 0]


def test_word_families_are_made_of_inflections_only(recorded):
    kinds = dict(rows(recorded[1]["pairs"], "derived", "kind"))
    assert kinds == dict.fromkeys(["cats", "dogs", "sings"], "inflection") | {
        "singer": "derivation"
    }
    gold = Gold("test", {word: [word.removesuffix("s")] for word in WORDS})
    scores = score_through_time(recorded[0].link_history(WORDS), gold)
    assert scores["pairs"] == [2, 3, 4]
    assert scores["precision"][0] < 100
    assert scores["f"][1:] == [100, 100]


@given(st.lists(st.lists(st.integers(-1, 3), min_size=8, max_size=8), min_size=1, max_size=5))
def test_the_history_of_paradigms_gives_back_what_the_learner_held(steps):
    tracker, held = SlotTracker(), []
    for step, slots in enumerate(steps):
        slot = np.array(slots[: 4 + step])
        lexeme = np.where(slot < 0, np.arange(len(slot)), step % 2)
        held.append(wuglet.Paradigms([], slot, lexeme, slot, np.arange(4) % 2 == step % 2))
        tracker.note(held[-1])
    for then, (lexeme, slot, productive) in zip(held, tracker.history(), strict=True):
        filled = then.slot >= 0
        assert np.array_equal(lexeme, then.lexeme)
        assert np.array_equal(slot[:, None] == slot, then.slot[:, None] == then.slot)
        assert np.array_equal(slot >= 0, filled)
        assert np.array_equal(productive[slot[filled]], then.productive[then.slot[filled]])
    assert np.array_equal(slot, then.slot)


def test_every_link_is_what_its_row_says():
    stream = stream_of(["poder", "puede", "ir", "fue"], [(1, 2)])
    script = [
        [
            ("poder", "puede", wuglet.Transform("stem", ("o",), ("u", "e")), 0),
            ("ir", "fue", PLURAL, 0),
        ]
    ]
    learner = Scripted(4, script)
    running = Simulation(stream, learner, Recorder(), simulation(learner).processes)
    model = Model.of(finish(running).learner, "letters", "", None)
    model.links.transform[1] = -1
    pairs = LearnerTables(model, running.recorder, running.recorder.slots.history()).pairs()
    assert rows(pairs, "side", "s1", "s2", "base_ending", "derived_ending") == [
        ("stem", "o", "ue", "r", "$"),
        ("whole", "ir", "fue", "$", "$"),
    ]
