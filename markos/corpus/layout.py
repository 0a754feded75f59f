"""Laying parsed sources out as a `Corpus`."""

import json
from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from itertools import count
from typing import Any, NamedTuple, Self

import numpy as np

from markos.corpus.columns import lines_column, lines_of
from markos.corpus.corpus import CAPITAL, Corpus, Flaw, Links, Sites, Subtrees, Withholdings
from markos.corpus.frames import placeholder
from markos.corpus.loose_ends import Trimmed, nodes_in, trimmed
from markos.corpus.screening import Capitals, flaws_of, initial_nodes, worst_flaws
from markos.corpus.source import Source
from markos.language.choice import language_for
from markos.language.language import Language
from markos.language.site import Site, Traits
from markos.syntax.outline import Outline
from markos.syntax.punctuation import is_question, unpaired, with_punctuation_between, with_quotes_closed
from markos.syntax.tree import NO_HEAD, Tree
from markos.text.withheld.guard import BITS, Guard, name_code
from markos.text.words import fold

# Type codes of the `array` module.
_SITE_TYPES, _SUBTREE_TYPES, _LINK_TYPES, _WITHHELD_TYPES = "iibqiiiiiiiibb", "iiqi", "ib", "iibI"
_TYPES = dict.fromkeys(["offset", "word_at", "entry", "head", "joined_to", "spelling", "first"], "i")
_TYPES |= dict.fromkeys(
    ["quotes_before", "quotes_after", "marks_before", "marks_after", "loose_before", "loose_after"], "h"
)
_TYPES |= {"is_noun": "b", "is_question": "b", "root_placeholder": "q"}
_HASH_BYTES, _TO_31_BITS = 7, 25
_MOST_OF_A_TRAIT = 127


class Habits(NamedTuple):
    """What it takes the whole of a source to tell."""

    language: Language
    capitals: Capitals
    cast: dict[str, str]

    @classmethod
    def of(cls, source: Source, language: Language | None = None) -> Self:
        language = language or language_for(source.lang, source.trees)
        return cls(language, Capitals(source.trees, language), language.cast(source.trees))


def lay_out(source: Source, language: Language | None = None, like: Corpus | None = None) -> Corpus:
    """`like` is a corpus that may know more about the source's names than the source itself shows."""
    habits = Habits.of(source, language)
    if like:
        habits.cast.update(dict(line.split("\t") for line in lines_of(like.cast)))
    return lay_out_piece(source, habits)[0]


def lay_out_piece(
    piece: Source, habits: Habits, previous: str = "", following: str = ""
) -> tuple[Corpus, list[set[Flaw]]]:
    """Some of a source's sentences, and all the flaws of each. `previous` and `following` are next to the piece."""
    builder = _CorpusBuilder(piece, habits)
    texts = [previous, *(tree.text for tree in piece.trees), following]
    for at, tree in enumerate(piece.trees):
        builder.add(tree, texts[at], texts[at + 2])
    return builder.corpus(), builder.flaws


class _CorpusBuilder:
    def __init__(self, source: Source, habits: Habits) -> None:
        self.source = source
        self.language, self.capitals, self.cast = habits
        self.text = bytearray()
        self.columns: dict[str, array[Any]] = {name: array(code) for name, code in _TYPES.items()}
        self.sites, self.subtrees, self.links = map(_table, (_SITE_TYPES, _SUBTREE_TYPES, _LINK_TYPES))
        self.traits, self.withheld = array("h"), _table(_WITHHELD_TYPES)
        self.guard = Guard() if source.lang == "en" else Guard().abroad()
        self.entries: dict[tuple[object, ...], int] = defaultdict(count().__next__)
        self.spellings: dict[str, int] = defaultdict(count().__next__)
        self.flaws: list[set[Flaw]] = []
        self.hash = cache(lambda text: int.from_bytes(blake2b(f"{source.lang} {text}".encode()).digest()[:_HASH_BYTES]))
        self.meaning = cache(self.language.meaning)

    def add(self, tree: Tree, previous: str, following: str) -> None:
        """Sites, flaws and frames are those of the sentence without its loose ends."""
        missing = unpaired(tree.words)
        if missing:
            tree = with_quotes_closed(tree, missing)
        text, columns = tree.text, self.columns
        found = self.guard.withheld_between(previous, text, following)
        ends = trimmed(tree, [] if missing else found)
        outline = Outline(with_punctuation_between(ends.core))
        columns["first"].append(len(columns["entry"]))
        columns["is_question"].append(is_question(outline.text))
        columns["quotes_before"].append(len(missing.before))
        columns["quotes_after"].append(len(missing.after))
        self.flaws.append(flaws_of(outline, missing.tangled))
        first_word = len(columns["entry"]) + 1
        base = first_word + len(ends.before)
        for start, stop, kind in found:
            nodes = nodes_in(tree, (start, stop))
            row = first_word + nodes.start, first_word + nodes.stop, BITS[kind], name_code(text[start:stop])
            _extend(self.withheld, [row])
        columns["loose_before"].append(len(ends.before))
        columns["loose_after"].append(len(ends.after))
        before, after = (0, 0) if ends.before or ends.after else _outer_marks(outline)
        columns["marks_before"].append(before)
        columns["marks_after"].append(after)
        columns["root_placeholder"].append(self.hash(placeholder(outline.words[outline.root])))
        joins = {node: word.head for node, word in enumerate(outline.words) if outline.is_joined(node)}
        nodes = range(-1 - len(ends.before), len(outline.words) + len(ends.after))
        columns["joined_to"].extend(joins.get(node, node) - node for node in nodes)
        self._add_tokens(outline, ends)
        sites = sorted(self.language.sites(outline, self.cast), key=lambda site: site[:6])
        _extend(self.sites, [self._site_row(outline, site, joins, base) for site in sites])
        for site in sites:
            self.traits.extend(Traits(**site.traits))
        _extend(self.subtrees, self._subtree_rows(outline, base))
        _extend(self.links, sorted((base + node, link) for node, link in self.language.links(outline)))

    def _add_tokens(self, core: Outline, ends: Trimmed) -> None:
        outline, shift = Outline(ends.whole(core.tree)) if ends.before or ends.after else core, len(ends.before)
        columns, text, words = self.columns, self.text, outline.words
        offset, word_at = columns["offset"], columns["word_at"]
        earlier = len(columns["spelling"])
        offset.extend((len(text), len(text)))
        word_at.extend((earlier, earlier))
        capitalised = {shift + node for node in initial_nodes(core.tree) if core.words[node].spelling[:1].isupper()}
        for node, word in enumerate(words):
            spelling = word.spelling
            if node in capitalised:
                text += CAPITAL.encode()
                if not self.capitals.is_proper(outline.tree, node):
                    spelling = spelling[0].lower() + spelling[1:]
            offset.append(len(text))
            text += spelling.encode()
            # The space after a loose opening belongs to it, so that the two are left out together.
            offset.append(len(text) + (word.space_after and node == shift - 1))
            text += b" " * word.space_after
            word_at.extend((earlier + outline.words_before[node], earlier + outline.words_before[node + 1]))
        columns["entry"].extend([0, *(self.entries[word[:4] + word[5:]] for word in words)])
        columns["head"].extend([0, *(0 if word.head == NO_HEAD else word.head - at for at, word in enumerate(words))])
        columns["spelling"].extend(self.spellings[fold(word)] for word in outline.written)
        nouns = {outline.forms[node] for node, word in enumerate(words) if word.upos in ("NOUN", "PROPN")}
        columns["is_noun"].extend(fold(word) in nouns for word in outline.written)

    def _article_before(self, outline: Outline, node: int) -> str:
        before = outline.form(node - 1)
        return before if before in self.language.articles else ""

    def _site_row(self, outline: Outline, site: Site, joins: dict[int, int], base: int) -> tuple[int, ...]:
        head, anchor = ((self.hash(word) >> _TO_31_BITS, self.meaning(word)) for word in (site.head, site.anchor))
        # A donor joins clauses only where the phrase did, so the patterns decide how often that happens.
        has_join = any(site.start <= head < node < site.stop for node, head in joins.items())
        # What follows *an* is swapped only for what follows *an* elsewhere, so the author's ear decides.
        key = self.hash(f"{site.kind} {site.key} {has_join} {self._article_before(outline, site.start)}")
        return base + site.start, base + site.stop, site.kind, key, *head, *anchor, *site[7:]

    def _subtree_rows(self, outline: Outline, base: int) -> list[tuple[int, ...]]:
        spans = []
        for node, word in enumerate(outline.words):
            span = None if outline.is_mark[node] or node == outline.root else outline.span(node, outline.children[node])
            # The word after *a* or *an* stays, so the article always suits it.
            if span and not self._article_before(outline, span[0]):
                spans.append((*span, self.hash(placeholder(word))))
        rows: list[tuple[int, ...]] = []
        holders: list[tuple[int, int]] = []
        for row, (start, stop, key) in enumerate(sorted(spans, key=lambda span: (span[0], -span[1]))):
            while holders and holders[-1][1] < stop:
                holders.pop()
            rows.append((base + start, base + stop, key, row - holders[-1][0] if holders else 0))
            holders.append((row, stop))
        return rows

    def corpus(self) -> Corpus:
        columns = self.columns
        columns["first"].append(len(columns["entry"]))
        columns["offset"].append(len(self.text))
        columns["word_at"].append(len(columns["spelling"]))
        entries = [json.dumps(entry, ensure_ascii=False).encode() for entry in self.entries]
        traits = np.minimum(self.traits, _MOST_OF_A_TRAIT).astype(np.int8)
        return Corpus(
            names=[self.source.name],
            langs=[self.source.lang],
            entries=np.frombuffer(b"".join(entries), np.uint8),
            entry_offsets=np.cumsum([0, *map(len, entries)], dtype=np.int32),
            spellings=lines_column(self.spellings),
            cast=lines_column(map("\t".join, self.cast.items())),
            text=np.frombuffer(self.text, np.uint8),
            source=np.zeros(len(self.flaws), np.int32),
            number=np.arange(len(self.flaws), dtype=np.int32),
            flaw=np.array(worst_flaws(self.flaws), np.int8),
            frame_weight=np.ones(len(columns["entry"]), np.float32),
            sites=Sites._make([*map(np.array, self.sites), traits.reshape(-1, len(Traits._fields))]),
            subtrees=Subtrees(*map(np.array, self.subtrees)),
            links=Links(*map(np.array, self.links)),
            withheld=Withholdings(*map(np.array, self.withheld)),
            **{name: np.array(column) for name, column in columns.items()},
        )


def _outer_marks(outline: Outline) -> tuple[int, int]:
    """How many marks stand before and after a sentence's words, if one of its clauses could stand alone in them."""
    start, stop = outline.starts[outline.root], outline.stops[outline.root]
    is_plain = outline.form(stop) == "." and outline.words[start].form[0].isupper() and outline.can_cut(start, stop)
    return (start, len(outline.words) - stop) if is_plain else (0, 0)


def _table(types: str) -> list["array[Any]"]:
    return [array(code) for code in types]


def _extend(columns: Sequence["array[Any]"], rows: Sequence[tuple[int, ...]]) -> None:
    for column, values in zip(columns, zip(*rows, strict=True), strict=False):
        column.extend(values)
