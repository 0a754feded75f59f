"""Texts to sources, leaving out what a model already holds."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from itertools import accumulate, count
from pathlib import Path
from typing import TypedDict, Unpack

from markos.corpus.source import Source
from markos.errors import BadInput, BadRequest
from markos.files import beside
from markos.store import saving
from markos.store.contents import Contents, Saved
from markos.syntax.codes import language_code
from markos.syntax.parsing import parse
from markos.text.text import Text
from markos.text.words import words

_LOG = logging.getLogger("markos")
_UNNAMED = ("stdin", "text")


class Parsing(TypedDict, total=False):
    parser: str | None
    jobs: int | None
    scheduler: str | None
    progress: Callable[[int, int], None] | None


def learn(
    texts: Sequence[Text],
    lang: str | None,
    known: Sequence[Source] = (),
    checkpoint: Path | None = None,
    **parsing: Unpack[Parsing],
) -> list[Source]:
    """Parse the texts that are not among the `known`."""
    if known and lang and language_code(lang) != language_code(known[0].lang):
        raise BadRequest(f"The model's language is {known[0].lang!r}, not {lang!r}. Give this text a --db of its own.")
    lang = known[0].lang if known else language_code(lang or "en")
    new = dict(_unknown(texts, known))
    parsed = parse(list(new.values()), lang=lang, checkpoint=checkpoint, **parsing)
    sources = []
    for (digest, text), trees in zip(new.items(), parsed, strict=True):
        held = set(_sentences_under(text.name, known))
        trees = [tree for tree in trees if _unspaced(tree.text) not in held] if held else trees
        if any(words(tree.text) for tree in trees):
            sources.append(Source(text.name, lang, digest, trees))
        else:
            _LOG.warning("%s has no new words, so it was left out.", text.name)
    if not sources and not known:
        raise BadInput("The text has no words to learn from. Give markos some sentences.")
    return sources


def _unknown(texts: Sequence[Text], known: Sequence[Source]) -> Iterator[tuple[str, Text]]:
    """Each new text, under its digest. Of a file that has grown, only the new paragraphs are new."""
    digests = {source.digest for source in known}
    names = {source.name for source in known}
    by_path = {os.path.abspath(name): name for name in names}
    for text in texts:
        digest = sha256("\n".join(text.paragraphs).encode()).hexdigest()
        text = text._replace(name=by_path.get(os.path.abspath(text.name), text.name))
        if text.name in names and text.conllu is None and digest not in digests:
            text = text._replace(paragraphs=_new_paragraphs(text, known))
        if digest in digests or (text.conllu is None and not text.paragraphs):
            _LOG.warning("The model already has the text of %s.", text.name)
            continue
        if text.name in _UNNAMED:
            numbered = (f"{text.name}-{number}" if number > 1 else text.name for number in count(1))
            text = text._replace(name=next(name for name in numbered if name not in names))
        digests.add(digest)
        names.add(text.name)
        yield digest, text


def _sentences_under(name: str, known: Sequence[Source]) -> list[str]:
    """What the model has from an earlier state of a file."""
    same = (source for source in known if source.name == name and name not in _UNNAMED)
    return [_unspaced(tree.text) for source in same for tree in source.trees]


def _new_paragraphs(text: Text, known: Sequence[Source]) -> list[str]:
    """The paragraphs that are not a run of whole sentences which the model has under the same name."""
    sentences = _sentences_under(text.name, known)
    held = "".join(sentences)
    bounds = {0, *accumulate(map(len, sentences))}

    def is_held(paragraph: str) -> bool:
        at = held.find(paragraph)
        while at >= 0 and not {at, at + len(paragraph)} <= bounds:
            at = held.find(paragraph, at + 1)
        return at >= 0

    return [paragraph for paragraph in text.paragraphs if not is_held(_unspaced(paragraph))]


def _unspaced(text: str) -> str:
    return "".join(text.split())


def train_file(path: Path, texts: Sequence[Text], lang: str | None, add: bool, **parsing: Unpack[Parsing]) -> Contents:
    """Train the model at `path`. If this is cut short, the same call carries on from a checkpoint."""
    with saving.changing(path):
        checkpoint = beside(path, "checkpoint")
        earlier = Saved(path) if add and path.exists() else None
        sources = learn(texts, lang, earlier.sources if earlier else (), checkpoint, **parsing)
        if earlier and not sources:
            return earlier
        contents = Contents(sources, earlier, jobs=parsing.get("jobs"))
        saving.save(path, contents)
        checkpoint.unlink(missing_ok=True)
        return contents
