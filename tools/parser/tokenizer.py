"""Stanza's tokenizer, which marks each character that ends a token or a sentence."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from stanza.models.common.vocab import PAD, UNK_ID
from stanza.models.tokenization.model import Tokenizer
from stanza.models.tokenization.vocab import Vocab
from stanza.models.tokenizer import DEFAULT_FEAT_FUNCS, parse_args
from torch import Tensor
from torch.nn.functional import nll_loss

from tools.parser.fitting import expect_equal_lengths, fit, of_equal_length
from tools.parser.folder import accept_typography, save
from tools.parser.treebank import Paragraph, Token, raw_text

# A pipeline replaces any token longer than max_seqlen with <UNK>.
SETTINGS = """--lang en --shorthand en_ewt --use_mwt --emb_dim 32 --hidden_dim 64 --conv_res 9 --dropout 0.1
    --max_seqlen 1000"""
FALSE_STOP = re.compile(r"""(?<!Mr)(?<!Mrs)\. [A-Z0-9]|[?!]['"] [A-Z]""")
WINDOW = 240
BATCH_CHARACTERS = 1500
CHARACTER_DROPOUT = 0.03
NO_LABEL = -1
ENDS_SENTENCE = (2, 4)


@dataclass
class Window:
    """The start of a paragraph. Stanza's labels: 1 ends a token, 2 a sentence, and 2 more is a multi-word token."""

    text: str
    labels: list[int]

    def __len__(self) -> int:
        return min(len(self.text) + 1, WINDOW)


def _window(sentences: Paragraph) -> Window:
    labels = []
    for tokens in sentences:
        for at, token in enumerate(tokens, 1):
            end = 1 + (at == len(tokens)) + 2 * (len(token.words) > 1)
            labels += [0] * (len(token.text) - 1) + [end] + [0] * token.space_after
    text = raw_text(sentences)
    return Window(text, labels[: len(text)])


def _varied(sentences: Paragraph) -> Paragraph:
    """Other printers' dashes and quotes, and at times no last stop."""
    swaps = {"--": random.choice(["--", "—"])}
    if random.random() < 0.4:
        swaps |= {"'": '"'}
    varied = [[each._replace(text=swaps.get(each.text, each.text)) for each in tokens] for tokens in sentences]
    if random.random() < 0.05 and len(varied[-1]) > 1 and varied[-1][-1].text == ".":
        varied[-1].pop()
    return varied


def _windows(paragraphs: list[Paragraph]) -> Iterator[Window]:
    for paragraph in paragraphs:
        for start in range(len(paragraph)):
            yield _window(_varied(paragraph[start : start + random.choice([2, 3, 5, 8])]))


def _reshuffled(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """New neighbours for the sentences that end in a stop, so that boundaries can't be learned by heart."""
    stopped: list[list[Token]] = [
        tokens for each in paragraphs for tokens in each if tokens[-1].text in ".?!" and tokens[-1].space_after
    ]
    return [random.sample(stopped, 2) for _ in range(len(stopped) // 8)]


def _with_false_stops(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """The sentences that seem to end early, as at *Jan. 5* or *"Why?" Jane asked*. They are too rare as they come."""
    return [[tokens] for each in paragraphs for tokens in each if FALSE_STOP.search(raw_text([tokens]))]


def _batches(windows: Callable[[], list[Window]]) -> Iterator[list[Window]]:
    while True:
        yield from of_equal_length(windows(), BATCH_CHARACTERS)


def _run(network: Tokenizer, vocab: Vocab, batch: list[Window]) -> tuple[Tensor, Tensor]:
    """The scores and the true labels of every character."""
    width = len(batch[0])
    units = torch.tensor([vocab.map([*each.text[:width], PAD][:width]) for each in batch])
    kinds = torch.tensor([[unit == " ", unit.isupper(), unit.isdecimal(), 0, 0] for unit in vocab._id2unit]).float()
    kinds[: UNK_ID + 1] = 0
    features = kinds[units]
    features[:, 0, DEFAULT_FEAT_FUNCS.index("start_of_para")] = 1
    labels = torch.tensor([[*each.labels, NO_LABEL][:width] for each in batch])
    for row, each in enumerate(batch):
        if len(each.text) < width:
            features[row, -2, DEFAULT_FEAT_FUNCS.index("end_of_para")] = 1
        else:
            labels[row, -12:] = NO_LABEL  # cut off from what follows, these can't be judged
    if network.training:
        units = units.masked_fill((torch.rand(units.shape) < CHARACTER_DROPOUT) & (units > 0), UNK_ID)
    return network(units, features, [width] * len(batch)).flatten(0, 1), labels.flatten()


def train(gold: list[Paragraph], edited: list[Paragraph], dev: list[Paragraph], folder: Path, minutes: float) -> None:
    counts = Counter("".join(map(raw_text, gold)))
    known = [character for character, count in counts.items() if count >= 5 and character.isascii()]
    vocab = Vocab([[*known, "—"]], "en")
    accept_typography(vocab)
    sizes = {"feat_funcs": DEFAULT_FEAT_FUNCS, "feat_dim": len(DEFAULT_FEAT_FUNCS), "vocab_size": len(vocab)}
    args = parse_args(SETTINGS.split()) | sizes
    network = Tokenizer(args, len(vocab), args["emb_dim"], args["hidden_dim"], args["dropout"], feat_dropout=0)
    expect_equal_lengths(network)
    always = gold + 2 * _with_false_stops(gold + edited)
    batches = _batches(lambda: list(_windows(always + _reshuffled(gold) + random.sample(edited, len(gold)))))
    dev_batches = of_equal_length(map(_window, (each[at:] for each in dev for at in range(len(each)))), 5000)

    def loss(_: float) -> Tensor:
        runs = [_run(network, vocab, next(batches)) for _ in range(2)]
        scores, labels = (torch.cat(column) for column in zip(*runs, strict=True))
        return nll_loss(scores, labels, ignore_index=NO_LABEL, reduction="sum") / BATCH_CHARACTERS

    def report(average: Tokenizer) -> str:
        save(folder, "tokenize", average, vocab, lexicon=None)
        runs = [_run(average, vocab, batch) for batch in dev_batches]
        scores, labels = (torch.cat(column) for column in zip(*runs, strict=True))
        guesses, labels = scores.argmax(-1)[labels >= 0], labels[labels >= 0]
        guessed, true = (torch.isin(each, torch.tensor(ENDS_SENTENCE)) for each in (guesses, labels))
        return (
            f"wrong token ends {((guesses > 0) != (labels > 0)).sum()} of {(labels > 0).sum()}"
            f"  sentence ends: {(guessed & ~true).sum()} false, {(true & ~guessed).sum()} missed of {true.sum()}"
        )

    fit(network, loss, report, minutes=minutes, rate=5e-3)
