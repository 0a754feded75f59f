"""Rules that change as much as they can of one given sentence, at the sites that are open to them."""

import numpy as np

from markos.corpus.arrays import Flags
from markos.corpus.corpus import Corpus
from markos.corpus.hiding import Hidden
from markos.graft.donors import fill_sites, omissions_at
from markos.graft.grafting import Grafting
from markos.graft.placement import Policy, Slots, Spans
from markos.graft.scope import Scope
from markos.grammar.builder import RuleBuilder
from markos.grammar.rules import NOTHING, ROOT, Rules
from markos.grammar.style import Style
from markos.language.site import SiteKind

_GAIN_A_WORD = 6.0  # that changes; a looser style is content with fewer
_MOST_WORDS_COUNTED = 100  # keeps the weights finite
# The user asked for change, so a poor donor is better than none: a cost above this grows only slowly.
_HIGH_COST, _SLOWLY = 3.0, 0.1


def regrowth_rules(corpus: Corpus, style: Style, scope: Scope, is_open: Flags) -> Rules:
    """The given sentence is the corpus's last. `is_open` is by site."""
    hidden = Hidden.of(corpus, style.guard)
    grafting = Grafting(RuleBuilder(hidden), corpus, hidden, style, scope)
    phrases, builder = grafting.phrases, grafting.builder
    omissions = omissions_at(grafting, np.flatnonzero(is_open & (phrases.kind == SiteKind.ASIDE)))
    no_omissions = omissions_at(grafting, np.zeros(0, np.int32))
    grafts = fill_sites(
        grafting, grafting.sites_among(is_open), grafting.donors_among(scope.may_be_donor), no_omissions
    )
    slots = Slots.merged([grafts, omissions])
    slots = slots._replace(
        cost=np.minimum(slots.cost, _HIGH_COST + _SLOWLY * slots.cost),
        link_cost=np.zeros(len(slots.cost)),
        new_words=phrases.word_at[slots.stop] - phrases.word_at[slots.start],
    )
    # The words that stay are the user's, or were new already, so only the donors can copy too much.
    length = phrases.sentence_lengths[-1:]
    whole = Spans(hidden.start[-1:], hidden.stop[-1:], longest_run=length)
    gain = _GAIN_A_WORD * (1 - style.loose) * min(length[0], _MOST_WORDS_COUNTED)
    symbol = grafting.place(whole, slots, Policy(gain, may_only_omit=True, may_touch=True)).symbol
    builder.add(ROOT, symbol != NOTHING, whole.start, whole.start, rest=symbol)
    return builder.rules()
