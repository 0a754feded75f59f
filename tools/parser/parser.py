"""Stanza's biaffine parser, trained on the treebank and on the teacher's labels."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import torch
from stanza.models.common.vocab import ROOT_ID, UNK_ID, VOCAB_PREFIX_SIZE
from stanza.models.depparse.model import GraphParser
from stanza.models.parser import parse_args
from stanza.models.pos.model import Tagger
from stanza.models.pos.vocab import MultiVocab
from torch import Tensor
from torch.nn.functional import cross_entropy, pad, relu

from tools.parser.fitting import PROCESSES, expect_equal_lengths, fit, mixed, of_equal_length
from tools.parser.folder import save
from tools.parser.lexicon import Lexicon, ProjectedEmbedding, typographic_vocab, with_plain_embedding, word_vocab
from tools.parser.tagger import tag
from tools.parser.treebank import Sentence, agreement

SETTINGS = """--lang en --shorthand en_ewt --no_pretrain --no_char --no_ufeats --no_linearization --no_distance
    --word_emb_dim 96 --tag_emb_dim 48 --hidden_dim 160 --num_layers 3 --deep_biaff_hidden_dim 96
    --dropout 0.13 --word_dropout 0.03 --batch_size 1500"""
BATCH_WORDS = 600
CASED_WORDS = 3_000
UNKNOWN_WORDS = 0.03


def _vocab(sentences: list[Sentence], tagger: Tagger) -> MultiVocab:
    # With no lemmatizer the lemma is the word itself, so its table is where the parser learns of capitals.
    cased = Counter(form for each in sentences for form in each.forms if form.isascii()).most_common(CASED_WORDS)
    shared = {name: tagger.vocab[name] for name in ("char", "word", "upos", "xpos", "feats")}
    lemmas = typographic_vocab(form for form, _ in cased)
    return MultiVocab(shared | {"lemma": lemmas, "deprel": word_vocab(r for each in sentences for r in each.relations)})


def _states(network: GraphParser, batch: list[Sentence]) -> Tensor:
    def numbers(table: str, column: str) -> Tensor:
        return torch.tensor([[ROOT_ID, *network.vocab[table].map(getattr(each, column))] for each in batch])

    words, lemmas = numbers("word", "forms"), numbers("lemma", "forms")
    if network.training:
        unknown = torch.rand(words.shape) < UNKNOWN_WORDS
        words, lemmas = words.masked_fill(unknown, UNK_ID), lemmas.masked_fill(unknown, UNK_ID)
    unused = dict.fromkeys(
        (
            "word_mask",
            "wordchars",
            "wordchars_mask",
            "ufeats",
            "pretrained",
            "head",
            "deprel",
            "word_orig_idx",
            "wordlens",
            "text",
        )
    )
    upos, xpos, lengths = numbers("upos", "upos"), numbers("xpos", "xpos"), [words.size(1)] * len(batch)
    states: Tensor = network.drop(network.embed(words, upos=upos, xpos=xpos, lemma=lemmas, sentlens=lengths, **unused))
    return states


def _head_scores(network: GraphParser, states: Tensor) -> Tensor:
    scores: Tensor = network.unlabeled(states, states).squeeze(3)
    return scores.masked_fill(torch.eye(states.size(1), dtype=torch.bool), -torch.inf)[:, 1:]


def _relation_scores(network: GraphParser, states: Tensor, heads: Tensor) -> Tensor:
    """Stanza scores the relations of every pair of words. Training needs only those of the given arcs."""
    scorer, bilinear = network.deprel, network.deprel.scorer.W_bilin
    governors = states.gather(1, heads[..., None].expand(-1, -1, states.size(2)))
    child, head = (
        pad(scorer.dropout(relu(layer(each))), (0, 1), value=1)
        for layer, each in ((scorer.W1, states[:, 1:]), (scorer.W2, governors))
    )
    halfway = (child @ bilinear.weight.flatten(1)).unflatten(-1, (head.size(2), -1))
    scores: Tensor = (head[..., None, :] @ halfway).squeeze(2) + bilinear.bias
    return scores


def _greedy_parse(network: GraphParser, sentences: list[Sentence]) -> list[Sentence]:
    copies = [replace(each) for each in sentences]
    for batch in of_equal_length(copies, BATCH_WORDS):
        states = _states(network, batch)
        heads = _head_scores(network, states).argmax(2)
        relations = _relation_scores(network, states, heads).argmax(2) + VOCAB_PREFIX_SIZE
        for each, own_heads, own_relations in zip(batch, heads.tolist(), relations.tolist(), strict=True):
            each.heads, each.relations = own_heads, network.vocab["deprel"].unmap(own_relations)
    return copies


def train(
    gold: list[Sentence],
    silver: list[Sentence],
    dev: list[Sentence],
    lexicon: Lexicon,
    tagger: Tagger,
    folder: Path,
    minutes: float,
) -> None:
    vocab, args = _vocab(gold + silver[::3], tagger), parse_args(SETTINGS.split())
    network = GraphParser(args, vocab)
    network.word_emb = ProjectedEmbedding(lexicon, args["word_emb_dim"])
    for table in (network.lemma_emb, network.upos_emb, network.xpos_emb):
        table.weight.data *= 0.3
    expect_equal_lengths(network)
    dev = tag(tagger.eval(), dev)
    # The tagger knows the treebank too well. With dropout on, it errs about as often as it will on new text.
    silver, gold = tag(tagger.eval(), silver), tag(tagger.train(), gold * 2)
    batches = mixed(gold, silver, BATCH_WORDS)

    def batch_loss(batch: list[Sentence]) -> Tensor:
        heads = torch.tensor([each.heads for each in batch])
        relations = torch.tensor([vocab["deprel"].map(each.relations) for each in batch]) - VOCAB_PREFIX_SIZE
        states = _states(network, batch)
        scored = (_head_scores(network, states), heads), (_relation_scores(network, states, heads), relations)
        losses = [cross_entropy(scores.flatten(0, 1), truth.flatten(), reduction="sum") for scores, truth in scored]
        return torch.stack(losses).sum() / BATCH_WORDS

    def loss(gone: float) -> Tensor:
        return torch.stack([batch_loss(batch) for batch in batches(gone)]).sum()

    def report(average: GraphParser) -> str:
        save(folder, "depparse", with_plain_embedding(average), vocab, model_type="graph")
        return agreement(_greedy_parse(average, dev), dev)

    fit(network, loss, report, minutes=minutes, rate=2e-3, reports=max(2, int(minutes / 5)), processes=PROCESSES)
