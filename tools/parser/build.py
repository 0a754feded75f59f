"""Rebuild the bundled parser, in about 100 minutes on two cores.

python -m tools.parser.build TREEBANK_FOLDER NOVELS_FOLDER
"""

import random
from collections.abc import Iterable
from itertools import accumulate, takewhile
from pathlib import Path

import click
import torch

from markos.syntax.choice import BUNDLED
from tools.parser import contractions, lexicon, parser, tagger, teacher, tokenizer, web_text
from tools.parser.edited_prose import read_novel, segment
from tools.parser.encoder import Encoder
from tools.parser.folder import write_resources
from tools.parser.teacher import Encoded, Teacher
from tools.parser.treebank import Paragraph, Sentence, raw_text, read_paragraphs, read_sentences, split_path

HELD_OUT = ("great-expectations", "hard-times", "pride", "alice")  # kept for trying markos on unseen books
MINUTES = {"web text": 8, "contractions": 0.3, "tokenizer": 12, "teacher": 11, "tagger": 5, "parser": 37}
NOVEL_WORDS = 470_000
WORDS_IN_A_SENTENCE = range(3, 71)
SENTENCES_AT_ONCE = 1_200


def _distinct_sentences(paragraphs: Iterable[Paragraph]) -> list[Sentence]:
    spelled = (
        tuple("--" if word.startswith("—") else word for token in tokens for word in token.words)
        for paragraph in paragraphs
        for tokens in paragraph
    )
    sentences = [Sentence(list(forms)) for forms in dict.fromkeys(spelled) if len(forms) in WORDS_IN_A_SENTENCE]
    random.shuffle(sentences)
    return sentences


def _first_words(sentences: list[Sentence], words: float) -> list[Sentence]:
    return sentences[: len(list(takewhile(lambda total: total <= words, accumulate(map(len, sentences)))))]


def _encoded(encoder: Encoder, sentences: list[Sentence]) -> list[Encoded]:
    return list(map(Encoded, sentences, encoder.encode([each.forms for each in sentences])))


def _label(labeller: Teacher, encoder: Encoder, sentences: list[Sentence]) -> None:
    for start in range(0, len(sentences), SENTENCES_AT_ONCE):
        labeller.label(_encoded(encoder, sentences[start : start + SENTENCES_AT_ONCE]))


@click.command(help=__doc__)
@click.argument("treebank", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("novels", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), default=BUNDLED, help="The folder to write.")
@click.option("--effort", default=1.0, help="Multiply each stage's time, and the amount of text to label, by this.")
def main(treebank: Path, novels: Path, out: Path, effort: float) -> None:
    torch.set_num_threads(1)  # the students fork, which torch's thread pool doesn't survive
    torch.manual_seed(1)
    random.seed(1)

    def stage(name: str) -> float:
        click.echo(f"{name}: {MINUTES[name] * effort:.1f} minutes")
        return MINUTES[name] * effort

    paths = [split_path(treebank, split) for split in ("train", "dev")]
    gold_paragraphs, dev_paragraphs = map(read_paragraphs, paths)
    gold, dev = map(read_sentences, paths)
    texts = [raw_text([tokens]) for paragraph in gold_paragraphs for tokens in paragraph]
    books = [path for path in sorted(novels.glob("*.txt")) if path.stem not in HELD_OUT]
    fiction = [segment(text) for path in books for text in read_novel(path)]
    passages = (segment(" ".join(text.split())) for text in web_text.sample(texts, stage("web text")))
    web = [sentences[:-1] for sentences in passages if len(sentences) > 1]  # the last is cut short

    edited = fiction[::3] + web
    contractions.train(gold_paragraphs + edited, out, stage("contractions"))
    tokenizer.train(gold_paragraphs, edited, dev_paragraphs, out, stage("tokenizer"))

    encoder = Encoder(texts[:: len(texts) // 25])
    labeller = teacher.train(_encoded(encoder, gold), _encoded(encoder, dev), stage("teacher"))
    modern, old = _distinct_sentences(web), _distinct_sentences(fiction)
    words = lexicon.build(form for each in old + 6 * (modern + gold) for form in each.forms)
    old = _first_words(old, NOVEL_WORDS * effort)
    _label(labeller, encoder, modern + old)

    silver = old + 2 * modern
    student = tagger.train(gold, silver, dev, words, out, stage("tagger"))
    parser.train(gold, silver, dev, words, student, out, stage("parser"))
    write_resources(out)


if __name__ == "__main__":
    main()
