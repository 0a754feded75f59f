"""One batch of text through Stanza's models, to trees in the text's own spelling."""

import contextlib
import functools
import warnings
from collections.abc import Iterator
from itertools import accumulate, pairwise

import torch

from markos.errors import ParserUnavailable
from markos.syntax import tokens
from markos.syntax.analysis import Analyser, Analysis
from markos.syntax.batches import Batch
from markos.syntax.choice import Choice
from markos.syntax.conllu import spell_token
from markos.syntax.importing import STANZA_LOCK, only_parts_of_stanza
from markos.syntax.tokens import Token
from markos.syntax.tree import Tree, Word

# One character for one, so that offsets hold. Treebanks have few curly apostrophes, and English ones few curly quotes.
_FLAT = str.maketrans("’", "'")
_FLAT_ENGLISH = str.maketrans("‘’ʼ“”„", "'''\"\"\"")
_SHOWN_CHARACTERS = 40  # the tagger pads every word to the longest


class Parser:
    def __init__(self, analyser: Analyser, english: bool) -> None:
        self._analyser = analyser
        self._english = english
        self._flat = _FLAT_ENGLISH if english else _FLAT

    def parse(self, batch: Batch) -> list[Tree]:
        text = "\n\n".join(batch.passages)
        with _contained(), torch.inference_mode():
            cuts = self._analyser.cuts(text.translate(self._flat))
            sentences = list(tokens.sentences(text, cuts, lines=batch.lines, english=self._english))
            analyses = self._analyser.analyse([list(map(self._shown, sentence)) for sentence in sentences])
        return [self._tree(*pair) for pair in zip(sentences, analyses, strict=True)]

    def _shown(self, token: Token) -> Token:
        """What the models are shown of a token."""
        spelling, contraction, space_after = token
        whole = len(spelling) <= _SHOWN_CHARACTERS
        return Token(spelling[:_SHOWN_CHARACTERS].translate(self._flat), contraction and whole, space_after)

    def _tree(self, sentence: list[Token], analysis: Analysis) -> Tree:
        words: list[Word] = []
        for token, parts in zip(sentence, analysis, strict=True):
            forms = self._forms(token.spelling, [word.form for word in parts])
            parts = [
                word._replace(form=form, space_after=token.space_after) for form, word in zip(forms, parts, strict=True)
            ]
            words += parts if len(parts) == 1 else spell_token(parts, token.spelling, token.space_after)
        words[-1] = words[-1]._replace(space_after=True)
        return Tree(words)

    def _forms(self, spelling: str, guesses: list[str]) -> list[str]:
        """A token's words, in its own letters wherever they are simply its pieces."""
        if len(guesses) == 1:
            return [spelling]
        joined = "".join(guesses)
        if len(joined) != len(spelling) or joined.lower() != spelling.translate(self._flat).lower():
            return guesses
        return [spelling[start:stop] for start, stop in pairwise(accumulate(map(len, guesses), initial=0))]


def parser_for(choice: Choice) -> Parser:
    """The parser, loaded once for as long as its files stay the same."""
    with _contained():
        return _parser(choice, choice.fingerprint())


@functools.lru_cache(maxsize=2)
def _parser(choice: Choice, fingerprint: str) -> Parser:
    if choice.is_bundled:
        with only_parts_of_stanza():
            from markos.syntax.direct.analyser import DirectAnalyser

        return Parser(DirectAnalyser(), english=True)
    from markos.syntax.stock.analyser import StockAnalyser

    return Parser(StockAnalyser(choice), english=choice.lang == "en")


@contextlib.contextmanager
def _contained() -> Iterator[None]:
    """Run torch for one caller at a time, and leave that caller's settings and random state as they were.

    One thread keeps every sum in the same order, so the trees are the same on any number of cores.
    """
    with STANZA_LOCK, warnings.catch_warnings(action="ignore"), torch.random.fork_rng(devices=[]):
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            yield
        except (RuntimeError, MemoryError) as error:
            cause = str(error).partition("\n")[0] or "out of memory"
            raise ParserUnavailable(f"The parser failed ({cause}). Free some memory, or lower --jobs.") from error
        finally:
            torch.set_num_threads(threads)
