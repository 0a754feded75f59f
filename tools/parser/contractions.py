"""Stanza's splitter of multi-word tokens, which marks each character that starts a new word."""

import random
from itertools import accumulate
from pathlib import Path

import torch
from stanza.models.common.seq2seq_constant import EOS, SOS, UNK_ID
from stanza.models.mwt.character_classifier import CharacterClassifier
from stanza.models.mwt.vocab import Vocab
from stanza.models.mwt_expander import parse_args
from torch import Tensor
from torch.nn.functional import cross_entropy

from tools.parser.fitting import endless, expect_equal_lengths, fit
from tools.parser.folder import save
from tools.parser.treebank import Paragraph

SETTINGS = (
    "--lang en --shorthand en_ewt --force_exact_pieces --emb_dim 24 --hidden_dim 64 --num_layers 1 --emb_dropout 0"
)


def train(paragraphs: list[Paragraph], folder: Path, minutes: float) -> None:
    tokens = [token for paragraph in paragraphs for tokens in paragraph for token in tokens]
    pieces = {
        token.text: token.words for token in tokens if len(token.words) > 1 and "".join(token.words) == token.text
    }
    # The tokenizer is sometimes wrong about what is a contraction.
    whole = sorted({token.text for token in tokens if token.text not in pieces and len(token.text) > 1})
    pieces |= {text: [text] for text in random.sample(whole, len(pieces) // 2)}
    pieces |= {text.upper(): [word.upper() for word in words] for text, words in pieces.items() if len(text) < 9}
    pieces |= {text.replace("'", "’"): words for text, words in pieces.items()}
    vocab = Vocab([(text, "") for text in pieces], "en")
    network = CharacterClassifier(parse_args(SETTINGS.split()).__dict__ | {"vocab_size": len(vocab)})
    expect_equal_lengths(network)
    batches = endless(list(pieces), 200)

    def loss(_: float) -> Tensor:
        texts = next(batches)
        units = torch.tensor([vocab.map([SOS, *text, EOS]) for text in texts])
        units = units.masked_fill(torch.rand(units.shape) < 0.01, UNK_ID)
        starts = torch.zeros_like(units)
        for row, text in enumerate(texts):
            starts[row, list(accumulate(map(len, pieces[text][:-1]), initial=1))[1:]] = 1
        return cross_entropy(network(units, torch.zeros_like(units)).flatten(0, 1), starts.flatten())

    # Given a dictionary, Stanza would respell a token whose case differs from the entry's.
    network.args["ensemble_dict"] = False
    save(folder, "mwt", fit(network, loss, lambda _: "", minutes=minutes, rate=5e-3, reports=1), vocab, dict={})
