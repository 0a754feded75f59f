"""The teacher: a joint tagger and biaffine parser (Dozat and Manning 2017) over frozen RoBERTa features."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from stanza.models.common.chuliu_edmonds import chuliu_edmonds_one_root
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from tools.parser.encoder import WIDTH
from tools.parser.fitting import endless, fit, of_equal_length
from tools.parser.treebank import Sentence, agreement

TAGS = ("upos", "xpos", "feats")
HIDDEN, ARC, RELATION = 192, 192, 64
BATCH_WORDS = 400


@dataclass
class Encoded:
    sentence: Sentence
    features: Tensor

    def __len__(self) -> int:
        return len(self.sentence)


def _dense(inputs: int, outputs: int, dropout: float) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout(dropout))


class Teacher(nn.Module):
    def __init__(self, examples: Sequence[Encoded]) -> None:
        super().__init__()
        self.names = {
            column: sorted({name for each in examples for name in getattr(each.sentence, column)})
            for column in (*TAGS, "relations")
        }
        self.ids = {column: {name: index for index, name in enumerate(names)} for column, names in self.names.items()}
        sample = torch.cat([each.features[1:] for each in examples[::10]]).float()
        self.mean, self.spread = sample.mean(0), sample.std(0)
        self.drop_features = nn.Dropout1d(0.2)
        self.narrow = _dense(WIDTH, 2 * HIDDEN, 0.2)
        self.layers = nn.ModuleList(nn.LSTM(2 * HIDDEN, HIDDEN, bidirectional=True, batch_first=True) for _ in range(2))
        self.drop = nn.Dropout(0.2)
        self.taggers = nn.ModuleDict({column: nn.Linear(2 * HIDDEN, len(self.names[column])) for column in TAGS})
        self.roles = _dense(2 * HIDDEN, 2 * ARC + 2 * RELATION, 0.15)
        self.arc = nn.Linear(ARC, ARC)
        self.relation_pair = nn.Linear(RELATION, RELATION * len(self.names["relations"]))
        self.relation_alone = nn.Linear(RELATION, len(self.names["relations"]))

    def _scores(self, batch: list[Encoded]) -> tuple[dict[str, Tensor], Tensor, Tensor]:
        """The scores of tags and heads, then each word's state as a dependent and as a head of a relation."""
        features = (torch.stack([each.features for each in batch]).float() - self.mean) / self.spread
        states = self.narrow(self.drop_features(features.mT).mT)
        for layer in self.layers:
            states = states + self.drop(layer(states)[0])
        scores = {column: tagger(states[:, 1:]) for column, tagger in self.taggers.items()}
        child, head, dependent, governor = self.roles(states).split([ARC, ARC, RELATION, RELATION], -1)
        scores["heads"] = self.arc(child[:, 1:]) @ head.mT / ARC**0.5
        return scores, dependent[:, 1:], governor

    def _relations(self, dependent: Tensor, governor: Tensor, heads: Tensor) -> Tensor:
        chosen = governor.gather(1, heads[..., None].expand(-1, -1, RELATION))
        pair = (self.relation_pair(dependent).unflatten(-1, (-1, RELATION)) * chosen[..., None, :]).sum(-1)
        scores: Tensor = pair / RELATION**0.5 + self.relation_alone(dependent)
        return scores

    def loss(self, batch: list[Encoded]) -> Tensor:
        gold = {
            column: torch.tensor([[ids[name] for name in getattr(each.sentence, column)] for each in batch])
            for column, ids in self.ids.items()
        }
        gold["heads"] = torch.tensor([each.sentence.heads for each in batch])
        scores, dependent, governor = self._scores(batch)
        scores["relations"] = self._relations(dependent, governor, gold["heads"])
        losses = [
            cross_entropy(score.flatten(0, 1), gold[column].flatten(), reduction="sum") * (0.4 if column in TAGS else 1)
            for column, score in scores.items()
        ]
        return torch.stack(losses).sum() / BATCH_WORDS

    @torch.no_grad()
    def label(self, examples: Sequence[Encoded]) -> None:
        """Fill in every column of each sentence but its forms."""
        for batch in of_equal_length(examples, 2 * BATCH_WORDS):
            scores, dependent, governor = self._scores(batch)
            arcs = nn.functional.pad(scores.pop("heads").log_softmax(-1), (0, 0, 1, 0)).double().numpy()
            heads = [chuliu_edmonds_one_root(arc)[1:].tolist() for arc in arcs]
            scores["relations"] = self._relations(dependent, governor, torch.tensor(heads))
            for row, each in enumerate(batch):
                each.sentence.heads = heads[row]
                for column, score in scores.items():
                    setattr(
                        each.sentence, column, [self.names[column][best] for best in score[row].argmax(-1).tolist()]
                    )


def train(examples: list[Encoded], dev: list[Encoded], minutes: float) -> Teacher:
    teacher = Teacher(examples)
    batches = endless(examples, BATCH_WORDS)

    def report(average: Teacher) -> str:
        guesses = [Encoded(Sentence(each.sentence.forms), each.features) for each in dev]
        average.label(guesses)
        return agreement([each.sentence for each in guesses], [each.sentence for each in dev])

    def loss(_: float) -> Tensor:
        return teacher.loss(next(batches)) + teacher.loss(next(batches))

    return fit(teacher, loss, report, minutes=minutes, rate=2e-3, reports=4)
