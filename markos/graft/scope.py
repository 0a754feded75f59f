"""How much each part of a corpus counts in a grammar."""

from typing import NamedTuple

import numpy as np

from markos.corpus.arrays import Flags, Floats, Integers
from markos.corpus.corpus import Corpus, Flaw

# As donors. A headline drops its articles, so its phrases seldom suit a sentence.
_FLAWED, _HEADING = 0.3, 0.03


class Scope(NamedTuple):
    patterns: Floats  # by sentence: its weight as the pattern of a new one
    donors: Floats  # by sentence: the weight of its phrases as donors
    texts: Integers  # by sentence: which of the mixed models it is from
    may_be_donor: Flags  # by site

    @classmethod
    def whole(cls, corpus: Corpus) -> "Scope":
        flaw = np.asarray(corpus.flaw)
        donors = np.select([np.isin(flaw, [Flaw.NONE, Flaw.TOO_LONG]), flaw == Flaw.HEADING], [1.0, _HEADING], _FLAWED)
        texts = np.zeros(len(flaw), np.int32)
        return cls((flaw == Flaw.NONE).astype(float), donors, texts, np.ones(len(corpus.sites.key), bool))
