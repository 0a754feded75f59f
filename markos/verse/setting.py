"""Setting a sentence as verse: with no quotes round it, no stray capital, and an end that is a full stop."""

import re
from functools import cached_property

import numpy as np

from markos.corpus.arrays import Flags, running_total
from markos.corpus.columns import as_bytes
from markos.corpus.corpus import Corpus
from markos.generate.drawing import Draw
from markos.generate.grammars import Grammars
from markos.grammar.derivation import Derivation, Passage
from markos.grammar.rules import Rules
from markos.text.words import fold

_QUOTED = re.compile(r"""["“'‘](.*[.!?,;:])["”'’]""")
# What would be speech within the sentence, a second sentence, markup, or an end that is left hanging.
_UNTIDY = re.compile(r"""["“”‘_*()\[\]]|(?<!\w)['’]|[^s]['’](?!\w)|['’]\W*$|[.!?]\W*\w|^\W|[-—]\W*$|[,;:]\W+$|\.\.""")
_CAPITALISED = re.compile(r"(?<![\w'’])(?<!^)[A-Z][\w'’-]*")
_LINE_OPENERS = re.compile(rb"[\w,] (?:And|But|To|That|The|With|Which|When|Or|For|Of|In) ")
_VERSE = 0.001  # such capitals for each word, from which a text is taken to be verse


class Setter:
    def __init__(self, grammars: Grammars) -> None:
        self._grammars = grammars

    def text(self, drawn: str) -> str:
        """Nothing, if the sentence can't be made tidy. Only its outer quotes change its length."""
        text = quoted[1] if (quoted := _QUOTED.fullmatch(drawn)) else drawn
        if _UNTIDY.search(text):
            return ""
        text = text[:-1] + "." if text[-1] in ",;:" else text
        return _CAPITALISED.sub(self._cased, text) if self.is_verse else text

    @staticmethod
    def derivation(draw: Draw, text: str) -> Derivation:
        """With a node for each token of the text as it is set."""
        return _unquoted(draw.derivation()) if len(text) < len(draw.text) else draw.derivation()

    @cached_property
    def is_verse(self) -> bool:
        """Whether the source has capitals where its lines began."""
        corpus = self._grammars.corpus
        return len(_LINE_OPENERS.findall(as_bytes(corpus.text))) > _VERSE * len(corpus.spelling)

    def _cased(self, found: re.Match[str]) -> str:
        word, glossary = found[0], self._grammars.glossary
        stem = re.split("['’]", word)[0]
        number = glossary.number.get(fold(word))
        is_name = number is not None and glossary.names[number] > 0.5 and not glossary.forms[stem.lower()]
        return word if stem in ("I", "O") or is_name else word.lower()


def has_inner_marks(corpus: Corpus, rules: Rules) -> Flags:
    """By rule: whether it has a quote or a bracket, other than at an end of its sentence. Drawing those is a waste."""
    text, offset = np.asarray(corpus.text), np.asarray(corpus.offset)
    starts = offset[:-1:2]
    lead, third = (text.take(starts + at, mode="clip") for at in (0, 2))
    is_mark = np.isin(lead, list(b'"()[]_')) | (lead == "“".encode()[0]) & np.isin(third, list("“”‘".encode()[2::3]))
    first = np.asarray(corpus.first)
    is_mark[first[:-1]] = is_mark[first[:-1] + 1] = is_mark[first[1:] - 1] = False
    before = running_total(is_mark)
    return np.asarray(before[(np.asarray(rules.stop) + 1) // 2] > before[(np.asarray(rules.start) + 1) // 2])


def _unquoted(derivation: Derivation) -> Derivation:
    (sentence, nodes), stretches = derivation.pattern, list(derivation.stretches)
    stretches[0] = stretches[0][1:]
    stretches[-1] = stretches[-1][:-1]
    return Derivation(Passage(sentence, nodes[1:-1]), derivation.grafts, stretches)
