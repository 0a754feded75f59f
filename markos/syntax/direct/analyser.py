"""The four networks, in order."""

from itertools import accumulate, groupby

from stanza.models.common.utils import simplify_punct

from markos.errors import ParserUnavailable
from markos.syntax.analysis import Analysis, analysed_word
from markos.syntax.choice import BUNDLED
from markos.syntax.direct import cutting, networks
from markos.syntax.direct.attaching import attach
from markos.syntax.direct.tagging import tag
from markos.syntax.tokens import Cut, Token

_TOKENS_AT_ONCE = 4_000  # a batch of prose has fewer, but a list of letters has ten times as many


class DirectAnalyser:
    def __init__(self) -> None:
        try:
            self._tokenizer, self._splitter = networks.load_tokenizer(), networks.load_splitter()
            self._tagger, self._parser = networks.load_tagger(), networks.load_parser()
        except MemoryError:
            raise
        except Exception as error:  # torch passes on whatever a damaged file raises
            cause = type(error).__name__
            raise ParserUnavailable(f"Can't load the parser in {BUNDLED} ({cause}). Install markos again.") from error

    def cuts(self, text: str) -> dict[int, Cut]:
        return cutting.cuts(self._tokenizer, text)

    def analyse(self, sentences: list[list[Token]]) -> list[Analysis]:
        before = accumulate((len(sentence) + 1 for sentence in sentences), initial=0)
        groups = groupby(zip(before, sentences, strict=False), lambda pair: pair[0] // _TOKENS_AT_ONCE)
        return [analysis for _, group in groups for analysis in self._analyse([sentence for _, sentence in group])]

    def _analyse(self, sentences: list[list[Token]]) -> list[Analysis]:
        contractions = [token.spelling for sentence in sentences for token in sentence if token.contraction]
        pieces = cutting.split_contractions(self._splitter, contractions)
        split = [[pieces[each.spelling] if each.contraction else [each.spelling] for each in one] for one in sentences]
        forms = [form for sentence in split for token in sentence for form in token]
        lengths = [sum(map(len, sentence)) for sentence in split]
        plain = [form for (form,) in simplify_punct([[[form] for form in forms]])[0]]
        tags = tag(self._tagger, plain, lengths)
        upos, xpos = [one.upos for one in tags], [one.xpos for one in tags]
        attachments = attach(self._parser, {"word": plain, "lemma": forms, "upos": upos, "xpos": xpos}, lengths)
        words = (analysed_word(form, *one, *arc) for form, one, arc in zip(forms, tags, attachments, strict=True))
        return [[[next(words) for _ in token] for token in sentence] for sentence in split]
