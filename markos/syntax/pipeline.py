"""One batch of text through Stanza, to trees in the text's own spelling."""

import functools
from itertools import accumulate, pairwise
from typing import Any

import stanza
from stanza.models.depparse.model import GraphParser

from markos.errors import ParserUnavailable
from markos.syntax import tokens
from markos.syntax.batches import Batch
from markos.syntax.choice import Choice
from markos.syntax.confidence import Witness
from markos.syntax.conllu import spell_token
from markos.syntax.loading import contained, load
from markos.syntax.roots import pin_plain_roots
from markos.syntax.tokens import Cut, Token
from markos.syntax.tree import NO_HEAD, Tree, Word

# One character for one, so that offsets hold. Treebanks have few curly apostrophes, and English ones few curly quotes.
_FLAT = str.maketrans("’", "'")
_FLAT_ENGLISH = str.maketrans("‘’ʼ“”„", "'''\"\"\"")
_SHOWN_CHARACTERS = 40  # the tagger pads every word to the longest


class Parser:
    def __init__(self, choice: Choice) -> None:
        self._pipeline = load(choice)
        self._witness = Witness()
        trainer = self._pipeline.processors["depparse"].trainer
        if isinstance(trainer.model, GraphParser) and not trainer.args.get("reversed"):
            trainer.model.register_forward_hook(self._witness.note)
            trainer.model.register_forward_hook(pin_plain_roots)
        self._english = choice.lang == "en"
        self._flat = _FLAT_ENGLISH if self._english else _FLAT

    def parse(self, batch: Batch) -> list[Tree]:
        text = "\n\n".join(batch.passages)
        with contained():
            try:
                sentences = list(tokens.sentences(text, self._cuts(text), lines=batch.lines, english=self._english))
                document = stanza.Document([self._unparsed(sentence) for sentence in sentences])
                self._pipeline.process(document, processors=["mwt", "pos", "lemma", "depparse"])
                return [self._tree(*pair) for pair in zip(sentences, document.sentences, strict=True)]
            except (RuntimeError, MemoryError) as error:
                cause = str(error).partition("\n")[0] or "out of memory"
                raise ParserUnavailable(f"The parser failed ({cause}). Free some memory, or lower --jobs.") from error
            finally:
                self._witness.forget()

    def _cuts(self, text: str) -> dict[int, Cut]:
        document = self._pipeline.processors["tokenize"].process(text.translate(self._flat))
        return {
            token.end_char: Cut("MWT=Yes" in (token.misc or ""), token is sentence.tokens[-1])
            for sentence in document.sentences
            for token in sentence.tokens
        }

    def _unparsed(self, sentence: list[Token]) -> list[dict[str, Any]]:
        entries: list[dict[str, Any]] = []
        for number, token in enumerate(sentence, 1):
            entries.append({"id": (number,), "text": token.spelling[:_SHOWN_CHARACTERS].translate(self._flat)})
            if token.contraction and len(token.spelling) <= _SHOWN_CHARACTERS:
                entries[-1]["misc"] = "MWT=Yes"
        return entries

    def _tree(self, sentence: list[Token], parsed: Any) -> Tree:
        doubts = iter(self._witness.doubts(parsed.words))
        words: list[Word] = []
        for token, analysed in zip(sentence, parsed.tokens, strict=True):
            forms = self._forms(token.spelling, [word.text for word in analysed.words])
            parts = [
                _word(form, word, token.space_after, next(doubts))
                for form, word in zip(forms, analysed.words, strict=True)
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


def _word(form: str, parsed: Any, space_after: bool, doubtful: bool) -> Word:
    # Stanza chooses heads and relations apart, so they can disagree about which word is the root.
    relation = "root" if parsed.head == 0 else "dep" if parsed.deprel == "root" else parsed.deprel
    feats = "|".join(sorted((parsed.feats or "").split("|"), key=str.lower))
    head = int(parsed.head) + NO_HEAD
    return Word(form, parsed.upos, parsed.xpos or "", feats, head, relation, space_after, doubtful=doubtful)


@functools.lru_cache(maxsize=2)
def _parser(choice: Choice, fingerprint: str) -> Parser:
    return Parser(choice)


def parser_for(choice: Choice) -> Parser:
    """The parser, loaded once for as long as its files stay the same."""
    with contained():
        return _parser(choice, choice.fingerprint())
