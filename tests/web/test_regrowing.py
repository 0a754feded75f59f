import gc
import weakref
from random import Random

import pytest

from markos.errors import Impossible
from markos.web.regrowing import regrow_near
from markos.web.shelf import Forgotten, Shelf


@pytest.mark.parametrize("seed", range(5))
def test_pins_stay_on_their_words_through_many_regrowths(model, seed):
    random, shelf = Random(seed), Shelf()
    line = model.sentence(words=11, seed=seed)
    pins = sorted(random.sample(range(11), 2))

    def pinned():
        return [(line.tree[pin].form, line.tree[line.tree[pin].head].relation, line.origins[pin]) for pin in pins]

    expected = pinned()
    for step in range(6):
        new, pins, fresh = regrow_near(shelf.get(shelf.put(line)), random.randrange(len(line.tree)), pins, step)
        assert new != line
        assert set(fresh).isdisjoint(pins)
        line = new
        assert pinned() == expected


def test_a_sentence_that_is_all_pinned_says_so(model):
    line = model.sentence(seed=1)
    with pytest.raises(Impossible, match="Unpin"):
        regrow_near(line, 0, range(len(line.tree)), seed=1)


def test_the_shelf_forgets_what_was_used_longest_ago(model):
    shelf = Shelf(capacity=2)
    first, second, third = model.sentences(3, seed=1)
    first_key, second_key = shelf.put(first), shelf.put(second)
    shelf.get(first_key)
    shelf.put(third)
    assert shelf.get(first_key) == first
    with pytest.raises(Forgotten):
        shelf.get(second_key)


def test_the_shelf_lets_go_of_a_line_s_grammar(model):
    shelf = Shelf()
    line = model.sentence(seed=1, wild=0.123)
    key, grammar = shelf.put(line), weakref.ref(line.draw.grammar)
    line.grammars.grammar.cache_clear()
    del line
    gc.collect()
    assert grammar() is None
    assert shelf.get(key).sources
