"""Annotated sentences, as the trainers read and write them."""

from collections import Counter
from dataclasses import dataclass, field
from operator import eq
from pathlib import Path
from typing import NamedTuple

import conllu


@dataclass
class Sentence:
    """One list for each column. Heads count from 1, and 0 is the root."""

    forms: list[str]
    upos: list[str] = field(default_factory=list)
    xpos: list[str] = field(default_factory=list)
    feats: list[str] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.forms)


def split_path(treebank: Path, split: str) -> Path:
    return treebank / f"en_ewt-ud-{split}.conllu"


def blocks_of(content: str) -> list[conllu.TokenList]:
    return conllu.parse(content, field_parsers={"feats": lambda line, at: line[at]})


def read_blocks(path: Path) -> list[conllu.TokenList]:
    return blocks_of(path.read_text(encoding="utf-8"))


def read_sentences(path: Path) -> list[Sentence]:
    sentences = []
    for block in read_blocks(path):
        words = [word for word in block if isinstance(word["id"], int)]
        columns = ("form", "upos", "xpos", "feats", "head", "deprel")
        sentences.append(Sentence(*([word[column] for word in words] for column in columns)))
    return sentences


def agreement(guesses: list[Sentence], gold: list[Sentence]) -> str:
    """Accuracy on the gold words, for following a training run."""
    right: Counter[str] = Counter()
    for guess, truth in zip(guesses, gold, strict=True):
        for column in ("upos", "xpos", "feats", "heads"):
            right[column] += sum(map(eq, getattr(guess, column), getattr(truth, column)))
        right["LAS"] += sum(map(eq, _arcs(guess), _arcs(truth)))
    words = sum(map(len, gold))
    return "  ".join(f"{column} {100 * count / words:.2f}" for column, count in right.items() if count)


def _arcs(sentence: Sentence) -> list[tuple[int, str]]:
    return [(head, name.partition(":")[0]) for head, name in zip(sentence.heads, sentence.relations, strict=True)]


class Token(NamedTuple):
    text: str
    words: list[str]  # several in a multi-word token
    space_after: bool


Paragraph = list[list[Token]]


def read_paragraphs(path: Path) -> list[Paragraph]:
    return paragraphs_of(read_blocks(path))


def paragraphs_of(blocks: list[conllu.TokenList]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for block in blocks:
        if not paragraphs or any(key.startswith(("newpar", "newdoc")) for key in block.metadata):
            paragraphs.append([])
        tokens: list[Token] = []
        covered = 0
        for row in block:
            spaced = (row["misc"] or {}).get("SpaceAfter") != "No"
            match row["id"]:
                case (_, "-", last):
                    tokens.append(Token(row["form"], [], spaced))
                    covered = last
                case int(number) if number <= covered:
                    tokens[-1].words.append(row["form"])
                case int():
                    tokens.append(Token(row["form"], [row["form"]], spaced))
        paragraphs[-1].append(tokens)
    return paragraphs


def raw_text(paragraph: Paragraph) -> str:
    return "".join(token.text + " " * token.space_after for tokens in paragraph for token in tokens).rstrip()
