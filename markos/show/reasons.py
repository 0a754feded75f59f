"""Why a graft was made: its site's candidates, and the features behind its score."""

from collections.abc import Iterator

import numpy as np

from markos.corpus.columns import as_bytes
from markos.corpus.corpus import CAPITAL
from markos.generate.line import Line
from markos.graft.candidates import is_forbidden
from markos.graft.explaining import features_of, rows_of
from markos.graft.features import Pairs
from markos.graft.phrases import Phrases
from markos.graft.scorer import Scorer, scorer_for
from markos.grammar.derivation import Graft
from markos.language.site import SiteKind

_BEST, _LARGEST = 3, 5  # candidates and features shown


def reasons(line: Line, graft: Graft) -> str:
    """`line` is newly drawn, and `graft` is one of its own that has a donor from another sentence."""
    phrases = Phrases(line.draw.grammar.corpus)
    scorer = scorer_for(phrases, line.request.style)
    site, donor = rows_of(phrases, graft)
    kind = SiteKind(phrases.kind[site]).name.lower().replace("_", " ")
    rows = [f"site: {graft.site}, {kind}", *_candidates(phrases, scorer, site), *_score(phrases, scorer, site, donor)]
    return line.request.style.guard.masked("\n".join(rows))


def _candidates(phrases: Phrases, scorer: Scorer, site: int) -> Iterator[str]:
    donors = phrases.distinct(np.flatnonzero(phrases.key == phrases.key[site]), phrases.anchor)
    pairs = Pairs(phrases, np.array([site]), donors)
    scores = scorer.together(pairs, SiteKind(phrases.kind[site]))[0] + scorer.as_donor(phrases)[donors]
    scores += scorer.as_site(phrases)[site]
    allowed = np.flatnonzero(~is_forbidden(pairs)[0])
    yield f"{len(donors)} phrases have its key, and the rules allow {len(allowed)}. The best:"
    for at in allowed[np.argsort(-scores[allowed])[:_BEST]]:
        yield f"  {scores[at]:5.1f}  {_text(phrases, donors[at])}"


def _score(phrases: Phrases, scorer: Scorer, site: int, donor: int) -> Iterator[str]:
    kind = SiteKind(phrases.kind[site])
    values = {name: float(each[0]) for name, each in features_of(phrases, np.array([site]), np.array([donor])).items()}
    terms = {name: value * scorer.weight(kind, name) for name, value in values.items()}
    yield f"donor: {_text(phrases, donor)!r}, scoring {sum(terms.values()):.1f}. Its largest terms:"
    for name in sorted(terms, key=lambda name: -abs(terms[name]))[:_LARGEST]:
        yield f"  {terms[name]:5.1f}  {name} = {values[name]:.2g}"


def _text(phrases: Phrases, site: int) -> str:
    start, stop = np.asarray(phrases.corpus.offset)[[phrases.start[site], phrases.stop[site]]]
    return as_bytes(phrases.corpus.text, start, stop).decode().replace(CAPITAL, "")
