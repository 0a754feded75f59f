"""The content of db.json. docs/model-format.md describes it."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Annotated, Any

import msgspec

from markos.corpus.frames import FRAMES_VERSION, Frames
from markos.corpus.source import Source
from markos.errors import BadModel
from markos.syntax.tree import Tree, Word

FORMAT, VERSION = "markos", 1
_OPENING = re.compile(rb'\s*\{\s*"format"\s*:\s*"markos"')
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class Damaged(BadModel):
    """The file was once a markos model."""


class _Analysis(msgspec.Struct, omit_defaults=True):
    upos: str
    xpos: str
    feats: str
    relation: str
    space_after: bool = True
    continues: bool = False
    written: str | None = None
    doubtful: bool = False


class _Sentence(msgspec.Struct, gc=False):
    text: str
    # Each word's form, its place in the source's analyses, and its head, counting from 1 as CoNLL-U does.
    words: list[tuple[Annotated[str, msgspec.Meta(min_length=1)], Annotated[int, msgspec.Meta(ge=0)], int]]


class _Source(msgspec.Struct):
    name: str
    lang: str
    digest: str
    analyses: list[_Analysis]
    sentences: Annotated[list[msgspec.Raw], msgspec.Meta(min_length=1)]


class _Frames(msgspec.Struct):
    version: int
    counts: Frames


class _Header(msgspec.Struct):
    format: Any = None
    version: Any = None


class _Durable(msgspec.Struct):
    sources: Annotated[list[_Source], msgspec.Meta(min_length=1)]


class _Derived(msgspec.Struct):
    frames: _Frames


def encode(sources: Sequence[Source], frames: Frames) -> Iterator[bytes]:
    """JSON with one sentence or placeholder a line, so that it can be read and searched."""
    dump = msgspec.json.encode
    yield b'{"format":%b,"version":%d,\n"frames":{"version":%d,"counts":{\n' % (dump(FORMAT), VERSION, FRAMES_VERSION)
    yield b",\n".join(dump(placeholder) + b":" + dump(counts) for placeholder, counts in frames.items())
    yield b'\n}},\n"sources":['
    for number, source in enumerate(sources):
        analyses: dict[tuple[Any, ...], int] = defaultdict(count().__next__)
        yield (
            b"," * (number > 0) + b"\n" + dump({"name": source.name, "lang": source.lang, "digest": source.digest})[:-1]
        )
        yield b',"sentences":[\n'
        yield b",\n".join(
            dump(_Sentence(tree.text, [(word.form, analyses[word[1:4] + word[5:]], word.head + 1) for word in tree]))
            for tree in source.trees
        )
        yield b'\n],"analyses":[\n' + b",\n".join(dump(_Analysis(*each)) for each in analyses) + b"\n]}"
    yield b"\n]}\n"


def check_header(content: bytes, name: str) -> None:
    """Refuse a file that isn't a model which this release can open."""
    try:
        header = msgspec.json.decode(content, type=_Header)
    except RecursionError:
        raise BadModel(f"{name} is nested too deeply to be a markos model. Name another file with --db.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        if _OPENING.match(content) or not content:
            fault = "cut short" if "truncated" in str(error) else f"damaged ({error})"
            raise _broken(name, fault) from None
        header = _Header()
    if header.format != FORMAT:
        raise BadModel(f"{name} is not a markos model. Name another file with --db; a chain's is for `markos chain`.")
    if type(header.version) is not int or header.version < 1:
        raise _broken(name, "damaged (it has no version)")
    if header.version > VERSION:
        raise BadModel(f"{name} was saved by a newer markos, in format {header.version}. Upgrade markos to open it.")


def decode_sources(content: bytes, name: str) -> list[Source]:
    check_header(content, name)
    try:
        return [_source(source) for source in msgspec.json.decode(content, type=_Durable).sources]
    except (msgspec.DecodeError, ValueError, IndexError) as error:
        raise _broken(name, f"damaged ({error})") from None


def decode_frames(content: bytes) -> Frames | None:
    """None if they have to be derived again, as when another release saved them."""
    try:
        frames = msgspec.json.decode(content, type=_Derived).frames
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    is_clean = not _CONTROL.search("".join("".join(counts) + key for key, counts in frames.counts.items()))
    return frames.counts if frames.version == FRAMES_VERSION and is_clean else None


def _source(saved: _Source) -> Source:
    analyses = [msgspec.structs.astuple(analysis) for analysis in saved.analyses]
    halves = [(analysis[:3], analysis[3:]) for analysis in analyses]
    read = msgspec.json.Decoder(_Sentence).decode
    trees = []
    for number, raw in enumerate(saved.sentences, 1):
        sentence = read(raw)
        words = [
            Word._make((sys.intern(form), *halves[at][0], head - 1, *halves[at][1]))
            for form, at, head in sentence.words
        ]
        tree = Tree(words)
        if not tree.is_sound() or tree.text != sentence.text or _CONTROL.search("".join(word.form for word in words)):
            raise ValueError(f"sentence {number} of {saved.name!r} doesn't match its words")
        trees.append(tree)
    if _CONTROL.search("".join([saved.name, saved.lang, *(str(field) for each in analyses for field in each)])):
        raise ValueError(f"{saved.name!r} holds control characters")
    return Source(saved.name, saved.lang, saved.digest, trees)


def _broken(name: str, fault: str) -> Damaged:
    return Damaged(f"{name} is {fault}. Restore it from {name}.previous or a copy, or train it again.")
