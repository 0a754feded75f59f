"""Loading Stanza's networks without their trainers, and the step that the tagger and the parser share."""

import os
from collections.abc import Callable, Sequence
from typing import Any

import torch
from stanza.models.depparse.model import GraphParser
from stanza.models.mwt.character_classifier import CharacterClassifier
from stanza.models.mwt.vocab import Vocab as SplitterVocab
from stanza.models.pos.model import Tagger
from stanza.models.pos.tag_columns import tag_columns_from_config
from stanza.models.pos.vocab import MultiVocab
from stanza.models.tokenization.model import Tokenizer
from stanza.models.tokenization.vocab import Vocab as TokenizerVocab
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence, pack_sequence, pad_packed_sequence

from markos.syntax.choice import BUNDLED

# By default torch keeps a compiled LSTM for each of the last 1,024 shapes of input, which takes 150 MB.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16")


class _PaddedLSTM(nn.Module):
    """The same states as a bidirectional layer's, sooner: on long rows, torch is much faster if they are padded.

    Each direction runs by itself, so that it meets the padding last.
    """

    def __init__(self, both: nn.LSTM) -> None:
        super().__init__()
        self.forwards, self.backwards = (nn.LSTM(both.input_size, both.hidden_size).eval() for _ in range(2))
        for layer, suffix in ((self.forwards, ""), (self.backwards, "_reverse")):
            layer.load_state_dict({name: getattr(both, name + suffix) for name in layer.state_dict()})

    def forward(self, packed: PackedSequence) -> tuple[PackedSequence, None]:
        inputs, lengths = pad_packed_sequence(packed)
        mirror = (lengths - 1 - torch.arange(len(inputs))[:, None]) % len(inputs), torch.arange(len(lengths))
        states = torch.cat([self.forwards(inputs)[0], self.backwards(inputs[mirror])[0][mirror]], dim=2)
        return pack_padded_sequence(states, lengths), None


def load_tokenizer() -> Any:
    sizes = ("vocab_size", "emb_dim", "hidden_dim", "dropout", "feat_dropout")
    tokenizer = _load("tokenize", TokenizerVocab, lambda args, _: Tokenizer(args, *(args[name] for name in sizes)))
    tokenizer.rnn, tokenizer.rnn2 = _PaddedLSTM(tokenizer.rnn), _PaddedLSTM(tokenizer.rnn2)
    return tokenizer


def load_splitter() -> Any:
    return _load("mwt", SplitterVocab, lambda args, _: CharacterClassifier(args))


def load_tagger() -> Any:
    def build(args: dict[str, Any], vocab: Any) -> Any:
        return Tagger(args | {"tag_columns": tag_columns_from_config(args["tag_columns"])}, vocab, share_hid=True)

    return _load("pos", MultiVocab, build)


def load_parser() -> Any:
    return _load("depparse", MultiVocab, GraphParser)


def _load(processor: str, vocab_class: Any, build: Callable[[dict[str, Any], Any], Any]) -> Any:
    # These files are as much a part of markos as its code is, and the guarded unpickler is ten times as slow.
    saved = torch.load(BUNDLED / "en" / processor / "markos.pt", map_location="cpu", weights_only=False)
    vocab = vocab_class.load_state_dict(saved["vocab"])
    network = build(saved["config"], vocab)
    network.load_state_dict(saved["model"])
    network.vocab = vocab
    return network.eval()


def encode(lstm: Any, start: tuple[Tensor, Tensor], inputs: Tensor, lengths: Sequence[int]) -> Tensor:
    """A state for each row of `inputs`, which are the words of sentences of these `lengths`, end to end."""
    rows = pack_sequence(list(torch.split(torch.arange(len(inputs)), list(lengths))), enforce_sorted=False)
    start_each = [each.expand(-1, len(lengths), -1).contiguous() for each in start]
    states: Tensor = lstm(PackedSequence(inputs[rows.data], rows.batch_sizes), None, start_each)[0].data
    return states[rows.data.argsort()]
