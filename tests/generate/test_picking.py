from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from trees import FARM, model, prose

import markos
from markos.generate.drawing import Draw
from markos.generate.echoes import Echoes
from markos.generate.picking import Effort, Picker
from markos.text.copy_limit import pack
from markos.text.words import bare, fold, words


def runs(sentence):
    own = [bare(fold(word)) for word in words(sentence)]
    return {tuple(own[at : at + 5]) for at in range(len(own) - 4)}


def echoes(sentences):
    heard, count = set(), 0
    for each in map(runs, sentences):
        count += bool(each & heard)
        heard |= each
    return count


def marks(lines):
    ratings = markos.rate(lines)
    return mean(each.sense for each in ratings), mean(each.striking for each in ratings)


def test_picking_and_surprise_move_the_marks(sample):
    unpicked, default, sensible, striking = (
        marks(sample.sentences(25, seed=1, **wishes))
        for wishes in ({"best_of": 1}, {}, {"surprise": 0}, {"surprise": 1})
    )
    assert default[0] > unpicked[0]
    assert default[1] > unpicked[1]
    assert sensible[0] > default[0] > striking[0]
    assert sensible[1] < default[1] < striking[1]


def test_a_seed_repeats_its_picks(sample):
    assert sample.sentences(3, seed=5, surprise=0.9) == sample.sentences(3, seed=5, surprise=0.9)


def test_a_run_repeats_no_phrase_while_it_has_others(sample):
    assert echoes(sample.sentences(150, seed=1, best_of=1)) == 0


def test_separate_runs_avoid_the_phrases_of_their_history(sample, tmp_path):
    history = tmp_path / "said.txt"
    history.write_text("\n".join(sample.sentences(100, seed=1, best_of=1)).upper(), "utf-8")
    for seed in range(30):
        sample.sentence(seed=seed, best_of=2, history=history)
    assert echoes(history.read_text("utf-8").splitlines()) == 0


def test_picking_gives_every_sentence_before_it_refuses():
    found = []
    for best_of in (1, 20):
        with pytest.raises(markos.Impossible) as refusal:
            model(prose(3)).sentences(1000, seed=0, best_of=best_of)
        found.append({bare(line) for line in refusal.value.found})
    assert found[0] == found[1] != set()


@given(st.integers(0, 1000), st.integers(2, 40))
def test_echoes_come_last_and_the_oldest_first(seed, count):
    random = Random(seed)
    draws = [Draw(str(at), None, [], pack(random.choices(range(2), k=6))) for at in range(count)]
    picker = Picker(Effort(tried=100, drawn=1, judged=0), 0.5, count, Echoes())
    latest = {}
    waiting = draws.copy()

    def age(draw):
        return max(latest.get(draw.packed[:20], 0), latest.get(draw.packed[4:], 0))

    for number, draw in enumerate(picker.picks(iter(draws)), 1):
        assert age(draw) == min(map(age, waiting))
        waiting.remove(draw)
        latest |= {draw.packed[:20]: number, draw.packed[4:]: number}
    assert not waiting


def test_other_languages_need_no_critic():
    assert Effort.of(model(prose(9), lang="fr")._grammars, markos.generate.request.Request(), 1).drawn == 1


def test_every_blend_takes_its_share_from_both_texts(harbour):
    mixed = markos.mix([harbour, model(prose(100, FARM), "farm")], [80, 20])
    for line in mixed.sentences(40, seed=1, blend=True, best_of=2):
        for text in (0, 1):
            taken = sum(len(words(stretch.text)) for stretch in line.sources if stretch.model == text)
            assert taken >= max(3, 0.3 * len(words(line)) - 1e-9)


@pytest.mark.parametrize("wishes", [{"blend": True}, {"surprise": 1.5}, {"best_of": 0}, {"best_of": 10**6}], ids=str)
def test_a_senseless_wish_is_refused(harbour, wishes):
    with pytest.raises(markos.BadRequest):
        harbour.sentence(**wishes)


def test_picking_keeps_a_mix_to_its_weights(sample, harbour):
    lines = markos.mix([sample, harbour], [25, 75]).sentences(60, seed=1, best_of=6)
    own = sum(len(words(stretch.text)) for line in lines for stretch in line.sources if stretch.model == 0)
    assert own / len(words(" ".join(lines))) == pytest.approx(0.25, abs=0.04)


def test_a_phrase_of_three_words_is_marked_down_once_it_has_been_used(sample, monkeypatch):
    def reused():
        own = ([bare(word) for word in words(line)] for line in sample.sentences(30, seed=1, best_of=8))
        triples = [triple for each in own for triple in zip(each, each[1:], each[2:], strict=False)]
        return len(triples) - len(set(triples))

    marked_down = reused()
    monkeypatch.setattr("markos.generate.picking._FOR_SHORT_RUN", 0)
    assert marked_down < reused()
