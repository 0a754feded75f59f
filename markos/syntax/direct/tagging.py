"""Tags and features for each word."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import relu
from torch.nn.utils.rnn import pad_sequence

from markos.syntax.direct.networks import encode


class Tags(NamedTuple):
    upos: str
    xpos: str
    feats: str


def tag(tagger: Any, forms: list[str], lengths: Sequence[int]) -> list[Tags]:
    """`forms` are the words of sentences of these `lengths`, end to end."""
    inputs = torch.cat([tagger.word_emb(torch.tensor(tagger.vocab["word"].map(forms))), spellings(tagger, forms)], 1)
    states = encode(tagger.taggerlstm, (tagger.taggerlstm_h_init, tagger.taggerlstm_c_init), inputs, lengths)
    hidden = relu(tagger.upos_hid(states))
    layers = [tagger.upos_clf, tagger.tag_clf["xpos"], *tagger.tag_clf["feats"]]
    best = list(zip(*(layer(hidden).argmax(1).tolist() for layer in layers), strict=True))
    upos, xpos, feats = (tagger.vocab[name].id2unit for name in Tags._fields)
    names = {each: Tags(upos(each[0]), xpos(each[1]), feats(each[2:])) for each in set(best)}
    return [names[each] for each in best]


def spellings(tagger: Any, forms: list[str]) -> Tensor:
    """A vector for each word, from its letters. A repeated word is read once."""
    distinct = sorted(dict.fromkeys(forms), key=len, reverse=True)
    characters = pad_sequence([torch.tensor(tagger.vocab["char"].map(form)) for form in distinct], batch_first=True)
    rows = {form: row for row, form in enumerate(distinct)}
    states = tagger.charmodel(characters, None, list(rows.values()), [len(rows)], list(map(len, distinct))).data
    vectors: Tensor = tagger.trans_char(tagger.drop(states))[[rows[form] for form in forms]]
    return vectors
