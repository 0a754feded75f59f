"""Tokens to a Stanza document, and the parsed document to words."""

from typing import Any

import stanza
from stanza.models.depparse.model import GraphParser

from markos.syntax.analysis import Analysis, analysed_word
from markos.syntax.choice import Choice
from markos.syntax.stock.confidence import Confidences
from markos.syntax.stock.loading import load
from markos.syntax.stock.roots import pin_plain_roots
from markos.syntax.tokens import Cut, Token


class StockAnalyser:
    def __init__(self, choice: Choice) -> None:
        self._pipeline = load(choice)
        self._confidences = Confidences()
        trainer = self._pipeline.processors["depparse"].trainer
        if isinstance(trainer.model, GraphParser) and not trainer.args.get("reversed"):
            trainer.model.register_forward_hook(self._confidences.note)
            trainer.model.register_forward_hook(pin_plain_roots)

    def cuts(self, text: str) -> dict[int, Cut]:
        document = self._pipeline.processors["tokenize"].process(text)
        return {
            token.end_char: Cut("MWT=Yes" in (token.misc or ""), token is sentence.tokens[-1])
            for sentence in document.sentences
            for token in sentence.tokens
        }

    def analyse(self, sentences: list[list[Token]]) -> list[Analysis]:
        document = stanza.Document([[_entry(*each) for each in enumerate(sentence, 1)] for sentence in sentences])
        try:
            self._pipeline.process(document, processors=["mwt", "pos", "lemma", "depparse"])
            return [self._analysis(sentence) for sentence in document.sentences]
        finally:
            self._confidences.forget()

    def _analysis(self, sentence: Any) -> Analysis:
        words = (
            analysed_word(word.text, word.upos, word.xpos or "_", word.feats or "_", int(word.head), word.deprel, doubt)
            for word, doubt in zip(sentence.words, self._confidences.doubts(sentence.words), strict=True)
        )
        return [[next(words) for _ in token.words] for token in sentence.tokens]


def _entry(number: int, token: Token) -> dict[str, Any]:
    return {"id": (number,), "text": token.spelling} | ({"misc": "MWT=Yes"} if token.contraction else {})
