"""One request's worth of new sentences: by plain walks while those succeed, and then by a thorough search."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from markos.chain.counting.estimate import Estimate
from markos.chain.reading.tokens import GLUE, is_word
from markos.chain.reading.vocabulary import Item
from markos.chain.writing.guide import Guide
from markos.chain.writing.opening import Opening
from markos.chain.writing.request import ChainRequest
from markos.chain.writing.search import ExhaustiveSearch
from markos.chain.writing.spelling import spell
from markos.chain.writing.tables import ChainTables
from markos.errors import GaveUp, Impossible, Shortfall
from markos.text.withheld.guard import kinds_in
from markos.text.words import fold

Written = str | tuple[Item, ...]
_WALKS = 200  # that may fail in a row before the search takes over
_SEARCH_BUDGET = 150_000  # steps for each sentence: a few seconds


class Writer:
    def __init__(self, tables: ChainTables, request: ChainRequest, estimate: Estimate | None) -> None:
        """With an `estimate`, sentences follow it, and not only the seen n-grams."""
        self._tables, self._request, self._estimate = tables, request, estimate
        self._settings = settings = tables.contents.settings
        request.check(settings.level)
        self._opening = Opening.of(tables.contents, () if request.start is None else request.start, bool(estimate))
        self._random = Random(None if request.seed is None else int(request.seed)).random
        self._must_be_new = request.max_copy != "off" and settings.level != "item"
        self._index = tables.novelty.index(request.run) if self._must_be_new and settings.level == "word" else None
        self._packed_opening = tables.novelty.pack_forms(self._opening.forms) if self._index else b""
        self._written: set[Written] = set()
        self._met_copy = self._searched_all = False
        self._passes = tables.withholding.guard.naming([request.start] if isinstance(request.start, str) else []).passes

    def write(self, count: int) -> Iterator[Written]:
        for written in self._sentences():
            yield written
            if len(self._written) == count:
                return
        raise self._shortfall(count)

    def _sentences(self) -> Iterator[Written]:
        if not self._estimate and not self._request.bounds():
            yield from self._walks()
        guide = Guide(self._tables, self._request, self._opening, self._estimate, self._index)
        search = ExhaustiveSearch(guide, guide.start, self._random)
        yield from iter(lambda: search.find(lambda ending: self._accept(ending.ids), _SEARCH_BUDGET), None)
        self._met_copy |= guide.met_copy
        self._searched_all = search.exhausted and not guide.cut_off
        if self._settings.level == "char" and self._met_copy and not self._written:  # nothing to invent, so repeat
            self._must_be_new = self._met_copy = False
            yield from self._sentences()

    def _walks(self) -> Iterator[Written]:
        most = min(self._tables.longest, self._request.max_chars or self._tables.longest)
        failures = 0
        for ids in self._tables.walker.walks(self._opening.state, self._random, most):
            if ids is not None and (written := self._accept(ids)) is not None:
                failures = 0
                yield written
            elif (failures := failures + 1) == _WALKS:
                return

    def _accept(self, ids: Sequence[int]) -> Written | None:
        silent = self._tables.silent
        if silent and not silent.isdisjoint(ids) and not (ids := self._without_loose_ends(ids)):
            return None
        if self._must_be_new and not self._is_new(ids):
            self._met_copy = True
            return None
        written = self._spell(ids)
        if not written or written in self._written or len(written) > (self._request.max_chars or len(written)):
            return None
        if not self._settings.lines and not is_word(written):
            return None
        is_suspect = self._opening.forms or not self._tables.suspects.isdisjoint(ids)
        if is_suspect and isinstance(written, str) and not self._passes(written):
            return None
        if self._request.avoiding and self._request.avoiding.avoids(fold(str(written))):
            return None
        self._written.add(written)
        return written

    def _without_loose_ends(self, ids: Sequence[int]) -> Sequence[int]:
        """Less the silent items at either end. It is empty if one is inside, or if a mark would be left dangling."""
        kept = [at for at, item in enumerate(ids) if item not in self._tables.silent]
        if not kept or kept[-1] - kept[0] >= len(kept) or (kept[0] and self._opening.forms):
            return ()
        start, stop = kept[0], kept[-1] + 1
        forms = self._tables.forms
        is_dangling = (start and forms[ids[start]][0] == GLUE) or (
            stop < len(ids) and forms[ids[stop - 1]][-1] in ":-–—|>"
        )
        return () if is_dangling else ids[start:stop]

    def _is_new(self, ids: Sequence[int]) -> bool:
        novelty = self._tables.novelty
        if self._index is None:
            return not novelty.is_source_sentence([*self._opening.ids, *ids])
        packed = self._packed_opening + b"".join(map(novelty.packed.__getitem__, ids))
        return self._index.allows(packed, self._request.run)

    def _spell(self, ids: Sequence[int]) -> Written:
        given = self._opening.forms
        if self._settings.level == "item":
            return (*given, *map(self._tables.contents.vocabulary.items.__getitem__, ids))
        usual = self._tables.forms
        forms = [usual[each] for each in ids]
        if given:
            forms[:0] = map(str, given)
        return spell(forms, len(given)) if self._settings.level == "word" else "".join(forms)

    def _shortfall(self, count: int) -> Shortfall:
        found, flags = len(self._written), self._request.constraints()
        remedies = ["ask for fewer"] if found else []
        if flags:
            remedies.append(f"loosen {' or '.join(flags)}")
        if self._met_copy:
            remedies.append("allow copying with --max-copy off")
        if kinds := kinds_in(int(np.bitwise_or.reduce(self._tables.withholding.kinds))):
            remedies.append(f"let in what is withheld with --allow {','.join(kinds)}")
        remedies.append(f"{'or ' * bool(remedies)}train on more text or at a lower --order")
        advice = ", ".join(remedies).capitalize()
        kind = "new " * self._met_copy + "sentence" + "s" * (found > 1) + " to fit that request" * bool(flags)
        if not self._searched_all:
            return GaveUp(f"The search gave up with {found:,} of the {count:,} asked for. {advice}.")
        if found:
            return Impossible(f"This chain has only {found:,} {kind}, not {count:,}. {advice}.")
        return Impossible(f"This chain has no {kind}. {advice}.")
