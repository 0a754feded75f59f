"""Stanza's tagger, trained on the treebank and on the teacher's labels."""

from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import torch
from stanza.models.common.vocab import UNK_ID, CharVocab
from stanza.models.pos.model import Tagger
from stanza.models.pos.tag_columns import tag_columns_to_config
from stanza.models.pos.vocab import FeatureVocab, MultiVocab
from stanza.models.tagger import parse_args
from torch import Tensor
from torch.nn.functional import cross_entropy, linear, relu
from torch.nn.utils.rnn import pack_padded_sequence

from markos.syntax.direct.tagging import spellings
from tools.parser.fitting import PROCESSES, expect_equal_lengths, fit, mixed, of_equal_length
from tools.parser.folder import accept_typography, save
from tools.parser.lexicon import Lexicon, ProjectedEmbedding, typographic_vocab, with_plain_embedding, word_vocab
from tools.parser.treebank import Sentence, agreement

SETTINGS = """--lang en --shorthand en_ewt --no_pretrain --share_hid --word_emb_dim 96 --char_emb_dim 32
    --char_hidden_dim 96 --transformed_dim 64 --hidden_dim 128 --deep_biaff_hidden_dim 192
    --dropout 0.12 --word_dropout 0.03"""
BATCH_WORDS = 600
UNKNOWN_WORDS = 0.04


def _vocab(gold: list[Sentence], lexicon: Lexicon) -> MultiVocab:
    counts = Counter(character for each in gold for form in each.forms for character in form)
    characters = CharVocab([[character for character, count in counts.items() if count >= 5 and character.isascii()]])
    accept_typography(characters)
    return MultiVocab(
        {
            "char": characters,
            "word": typographic_vocab(lexicon.words, lower=True),
            "upos": word_vocab(tag for each in gold for tag in each.upos),
            "xpos": word_vocab(tag for each in gold for tag in each.xpos),
            "feats": FeatureVocab([[[feats] for each in gold for feats in set(each.feats)]], "en"),
        }
    )


def _scores(network: Tagger, batch: list[Sentence]) -> list[Tensor]:
    """What Stanza's `forward` computes, with less overhead: upos, xpos and each feature, by position then sentence."""
    forms = [form for column in zip(*(each.forms for each in batch), strict=True) for form in column]
    words = torch.tensor(network.vocab["word"].map(forms))
    if network.training:
        words = words.masked_fill(torch.rand(words.shape) < UNKNOWN_WORDS, UNK_ID)
    inputs = torch.cat([network.word_emb(words), spellings(network, [form[:30] for form in forms])], dim=1)
    inputs = network.drop(network.worddrop(inputs, network.drop_replacement))
    packed = pack_padded_sequence(inputs.unflatten(0, (-1, len(batch))), [len(batch[0])] * len(batch))
    start = [
        each.expand(-1, len(batch), -1).contiguous() for each in (network.taggerlstm_h_init, network.taggerlstm_c_init)
    ]
    states = network.taggerlstm(packed, None, start)[0].data
    hidden = network.drop(relu(network.upos_hid(network.drop(states))))
    layers = [network.upos_clf, network.tag_clf["xpos"], *network.tag_clf["feats"]]
    scores = linear(hidden, torch.cat([each.weight for each in layers]), torch.cat([each.bias for each in layers]))
    return list(torch.split(scores, [each.out_features for each in layers], dim=1))


@torch.no_grad()
def tag(network: Tagger, sentences: list[Sentence]) -> list[Sentence]:
    """Copies of `sentences` with the tags that `network` predicts."""
    copies = [replace(each) for each in sentences]
    spell_feats = cache(network.vocab["feats"].id2unit)
    for batch in of_equal_length(copies, 3 * BATCH_WORDS):
        best = torch.stack([scores.argmax(1) for scores in _scores(network, batch)], dim=1)
        for each, rows in zip(batch, best.view(-1, len(batch), best.size(1)).transpose(0, 1).tolist(), strict=True):
            each.upos = network.vocab["upos"].unmap(row[0] for row in rows)
            each.xpos = network.vocab["xpos"].unmap(row[1] for row in rows)
            each.feats = [spell_feats(tuple(row[2:])) for row in rows]
    return copies


def train(
    gold: list[Sentence], silver: list[Sentence], dev: list[Sentence], lexicon: Lexicon, folder: Path, minutes: float
) -> Tagger:
    vocab, args = _vocab(gold, lexicon), parse_args(SETTINGS.split())
    network = Tagger(args, vocab, share_hid=True)
    network.args = args | {"tag_columns": tag_columns_to_config(args["tag_columns"])}
    network.word_emb = ProjectedEmbedding(lexicon, args["word_emb_dim"])
    expect_equal_lengths(network.taggerlstm)
    batches = mixed(gold, silver, BATCH_WORDS)

    @cache
    def numbers(upos: str, xpos: str, feats: str) -> list[int]:
        return [vocab["upos"][upos], vocab["xpos"][xpos], *vocab["feats"][feats]]

    def batch_loss(batch: list[Sentence]) -> Tensor:
        truth = torch.tensor([list(map(numbers, each.upos, each.xpos, each.feats)) for each in batch])
        columns = zip(_scores(network, batch), truth.transpose(0, 1).flatten(0, 1).T, strict=True)
        upos, xpos, *feats = (cross_entropy(scores, column, reduction="sum") for scores, column in columns)
        return (upos + xpos + 0.5 * torch.stack(feats).sum()) / BATCH_WORDS

    def loss(gone: float) -> Tensor:
        return torch.stack([batch_loss(batch) for batch in batches(gone)]).sum()

    def report(average: Tagger) -> str:
        save(folder, "pos", with_plain_embedding(average), vocab)
        return agreement(tag(average, [Sentence(each.forms) for each in dev]), dev)

    return fit(network, loss, report, minutes=minutes, rate=3e-3, reports=4, processes=PROCESSES)
