import pickle
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from trees import FARM, HARBOUR, model, prose

import markos
from markos.language.english import sounds
from markos.text.copy_limit import CopyIndex, allowed_run, pack
from markos.text.words import bare, words

pytestmark = pytest.mark.usefixtures("brief_picking")


def plain(text):
    return [bare(word) for word in words(text)]


def longest_copy(line, running):
    own = plain(line)
    runs = (own[start:stop] for start in range(len(own)) for stop in range(start + 1, len(own) + 1))
    return max(len(run) for run in runs if f" {' '.join(run)} " in running)


def running_text(source):
    return f" {' '.join(word for tree in source.trees for word in plain(tree.text))} "


@given(
    st.lists(st.integers(0, 2), max_size=40),
    st.lists(st.integers(0, 2), min_size=1, max_size=16),
    st.none() | st.integers(1, 8),
)
def test_the_copy_index_agrees_with_a_plain_search(source, sentence, max_copy):
    too_long = allowed_run(len(sentence), max_copy) + 1
    runs = [sentence[at : at + too_long] for at in range(len(sentence) - too_long + 1)]
    copied = any(source[at : at + too_long] in runs for at in range(len(source)))
    assert CopyIndex.build(pack(source), [], max_copy).allows(pack(sentence), max_copy) is not copied


@pytest.mark.parametrize("style", [{}, {"wild": 0.5}, {"classic": True}, {"max_copy": 3}, {"max_copy": 9}], ids=str)
def test_sentences_are_new_whole_and_different(sample, style):
    lines = sample.sentences(150, seed=1, **style)
    running, originals = running_text(sample), {tuple(plain(tree.text)) for tree in sample.trees}
    assert len(set(lines)) == 150
    for line in lines:
        assert longest_copy(line, running) <= allowed_run(len(words(line)), style.get("max_copy"))
        assert tuple(plain(line)) not in originals
        assert re.fullmatch(r"“?[A-Z0-9].*[.!?]”?", line)
        assert line.count("“") == line.count("”")
        assert not re.search(r"[,;] ?[,;.]| [,;.?!]|  ", line)
        assert line.tree.is_sound()
        assert line.tree.text == line == line.steps[-1] == line.derivation.text
        assert len(line.draw.folded()) == len(words(line))


def test_most_of_a_texts_words_can_be_generated(sample):
    found = sample.info()
    assert found["distinct_words_in_use"] >= 0.85 * found["distinct_words"]


@pytest.mark.parametrize("style", [{}, {"wild": 0.6}, {"classic": True}], ids=str)
def test_articles_suit_the_next_sound(harbour, style):
    text = " ".join(harbour.sentences(300, seed=2, **style)).lower()
    assert " an " in text
    assert not re.search(r"\ba [aeiou]|\ban [^aeiou]", text)


def test_a_seed_repeats_and_global_randomness_is_untouched(harbour):
    state = random.getstate()
    first = harbour.sentences(5, seed=7, words=9, include="moon")
    harbour.sentences(5, words=9, include="moon")
    assert harbour.sentences(5, seed=7, words=9, include="moon") == first != harbour.sentences(5, seed=-7, words=9)
    assert random.getstate() == state


def test_sources_give_each_stretch_its_sentence(harbour):
    originals = {tree.text for tree in harbour.trees}
    for line in harbour.sentences(30, seed=3):
        assert len({stretch.sentence for stretch in line.sources}) > 1
        assert "".join(stretch.text for stretch in line.sources).replace(" ", "") == line.replace(" ", "")
        for stretch in line.sources:
            assert stretch.source == "harbour.txt"
            assert stretch.sentence in originals
            assert set(plain(stretch.text)) <= set(plain(stretch.sentence))


def test_a_line_pickles_as_its_text(harbour):
    line = harbour.sentence(seed=1)
    assert pickle.loads(pickle.dumps(line)) == line


REQUESTS = [
    ({"words": 7}, lambda line, own: len(own) == 7),
    ({"words": "17-18"}, lambda line, own: 17 <= len(own) <= 18),
    ({"words": 12, "include": ["MOON", "widow"]}, lambda line, own: len(own) == 12 and {"moon", "widow"} <= set(own)),
    ({"include": ["moon", "spoon", "hill"], "classic": True}, lambda line, own: {"moon", "spoon", "hill"} <= set(own)),
    ({"include": "grey rope"}, lambda line, own: "grey rope" in line),
    ({"question": True, "max_chars": 36}, lambda line, own: line.endswith("?") and len(line) <= 36),
    (
        {"start": "an old doctor", "end": "wet hill", "wild": 0.3},
        lambda line, own: own[:3] == ["an", "old", "doctor"] and own[-2:] == ["wet", "hill"],
    ),
    ({"end": "moon?"}, lambda line, own: line.endswith("moon?")),
    ({"words": 18, "max_chars": 88}, lambda line, own: len(own) == 18 and len(line) <= 88),
    ({"avoid": ["the", "old"]}, lambda line, own: not {"the", "old"} & set(own)),
    ({"avoid_letters": "Lm"}, lambda line, own: not set("lm") & set(line.lower())),
    ({"rhyme": "moon"}, lambda line, own: own[-1] == "spoon"),
    ({"syllables": 13}, lambda line, own: sum(len(sounds.stresses(word)) for word in own) == 13),
]


@pytest.mark.parametrize(("wishes", "is_met"), REQUESTS, ids=[str(wishes) for wishes, _ in REQUESTS])
def test_requests_are_met_exactly(harbour, wishes, is_met):
    lines = harbour.sentences(8, seed=4, **wishes)
    assert all(is_met(line, plain(line)) for line in lines)


def test_a_block_list_covers_phrases_and_possessives(sample, tmp_path):
    (tmp_path / "blocked.txt").write_text("NORA\r\n\r\nthe river\r\n", "utf-8-sig")
    text = " ".join(sample.sentences(300, seed=1, avoid_file=tmp_path / "blocked.txt")).lower()
    assert "river" in text
    assert not re.search(r"\bnora|the river\b", text)


def test_looser_donors_are_used_only_when_the_nearest_run_out():
    small = model(prose(25))
    with pytest.raises(markos.Impossible) as refusal:
        small.sentences(10_000, seed=1, words=7, include="moon")
    is_safest = [line.draw.grammar is small.sentence().draw.grammar for line in refusal.value.found]
    assert is_safest == sorted(is_safest, reverse=True)
    assert set(is_safest) == {True, False}


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [
        ({"include": "harbor"}, r"'harbor' isn't in the text. The nearest that are: harbour"),
        ({"include": ["moon", "rope", "net"], "words": 2}, "need at least 3 words"),
        ({"include": "moon", "avoid_letters": "o"}, "'moon' is required, but --avoid-letters"),
        ({"include": "moon spoon"}, "The phrase 'moon spoon' isn't in the text"),
        ({"words": 20, "max_chars": 30}, "need at least 39 characters"),
        ({"end": "moon", "rhyme": "hill"}, "--end and --rhyme conflict"),
        ({"rhyme": "orange"}, "No word in the text rhymes"),
        ({"end": "the", "words": 9}, "meets --end 'the'. Change it"),
        ({"question": True, "start": "the", "words": 8, "avoid": "grey"}, "--question and --start 'the'"),
    ],
)
def test_a_refusal_names_its_cause(harbour, wishes, cause):
    with pytest.raises(markos.Impossible, match=cause):
        harbour.sentence(seed=0, **wishes)


def test_running_out_of_draws_is_another_error(harbour):
    with pytest.raises(markos.GaveUp, match=r"Gave up .* Loosen --start"):
        harbour.sentence(seed=0, start="The, clerk")  # the chart holds the words, but not the mark between them


@pytest.mark.parametrize(
    "wishes",
    [{"words": 101}, {"words": "9-3"}, {"words": 0}, {"wild": 2}, {"max_copy": 0}, {"include": [""]}, {"start": 5},
     {"include": list("abcdefg")}, {"classic": True, "wild": 0.5}, {"wrods": 3}, {"seed": "x"}],
    ids=str,
)  # fmt: skip
def test_a_senseless_request_is_refused_at_once(harbour, wishes):
    with pytest.raises(markos.BadRequest):
        harbour.sentence(**wishes)


def test_a_tiny_text_gives_what_it_has_and_says_so():
    tiny = model(prose(3))
    with pytest.raises(markos.Impossible, match=r"--max-copy.*--wild") as refusal:
        tiny.sentences(100_000, seed=0)
    assert refusal.value.found
    assert not set(refusal.value.found) & {tree.text for tree in tiny.trees}


@pytest.mark.parametrize("weights", [(70, 30), (15, 85)])
def test_a_mix_gives_each_text_its_share_however_unequal(weights):
    mixed = markos.mix([model(prose(900), "harbour"), model(prose(120, FARM), "farm")], weights)
    lines = mixed.sentences(1000, seed=1)
    stretches = [stretch for line in lines for stretch in line.sources]
    share = sum(len(words(each.text)) for each in stretches if each.source == "harbour") / len(words(" ".join(lines)))
    assert share == pytest.approx(weights[0] / 100, abs=0.05)
    assert any({stretch.model for stretch in line.sources} == {0, 1} for line in lines)


def test_a_history_is_never_repeated_and_grows(harbour, tmp_path):
    history = tmp_path / "said.txt"
    first = harbour.sentences(4, seed=1)
    history.write_text("\r\n".join(first).upper(), "utf-8-sig")
    second = harbour.sentences(4, seed=1, history=history)
    assert not set(first) & set(second)
    assert history.read_text("utf-8").splitlines()[4:] == second


def test_regrowing_changes_one_phrase_and_keeps_provenance(harbour):
    for seed, line in enumerate(harbour.sentences(10, seed=5)):
        node = next(at for at, word in enumerate(line.tree) if word.relation == "obj")
        phrase = line.tree.subtree(node)
        new = line.regrow(node, seed=seed)
        before, after = line.tree.words[: min(phrase)], line.tree.words[max(phrase) + 1 :]
        assert new != line
        assert [word.form for word in new.tree.words[: len(before)]] == [word.form for word in before]
        assert [word.form for word in new.tree.words[-len(after) :]] == [word.form for word in after]
        assert new.origins[0] == line.origins[0]
        assert new == line.regrow(line.tree[node], seed=seed)


def test_a_word_that_nothing_can_replace_is_refused(harbour):
    line = harbour.sentence(seed=1)
    with pytest.raises(markos.Impossible, match="larger phrase"):
        line.regrow(len(line.tree) - 1)


def test_variations_keep_the_shape_and_the_kept_words(harbour):
    given_tree = next(each for each in prose(9, FARM) if each.text[0] != "“" and each.text[-1] == ".")
    kept = next(word.form for word in given_tree if word.relation == "obj")

    def shape(tree):
        return [word.relation for word in tree if word.head == tree.root]

    lines = harbour.vary(given_tree, 5, keep=kept, seed=1)
    assert len(set(lines)) == 5
    assert all(kept in plain(line) and shape(line.tree) == shape(given_tree) for line in lines)
    assert sum(line.tree[line.tree.root].form in HARBOUR["verbs"] for line in lines) >= 3
    with pytest.raises(markos.BadRequest, match="not a word of the sentence"):
        harbour.vary(given_tree, keep="zebra")


def test_a_whole_sentence_can_be_regrown_and_stay_new(sample):
    running = running_text(sample)
    for line in sample.sentences(20, seed=6):
        new = line.regrow(line.tree.root, seed=1)
        assert new != line
        assert longest_copy(new, running) <= allowed_run(len(words(new)))


def test_a_count_in_impossible_is_the_same_for_every_seed(sample):
    found = []
    for seed in range(3):
        with pytest.raises(markos.Impossible) as refusal:
            sample.sentences(100_000, words=4, include="river", seed=seed)
        assert f"only {len(refusal.value.found)} new" in str(refusal.value)
        found.append({tuple(plain(line)) for line in refusal.value.found})
    assert found[0] == found[1] == found[2]
