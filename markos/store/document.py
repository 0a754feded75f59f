"""The content of db.json. docs/model-format.md describes it."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import Annotated, Any, overload

import msgspec

from markos.corpus.frames import FRAMES_VERSION, ROOT, Frames, count_frames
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


class _Label(msgspec.Struct):
    name: str
    lang: str
    digest: str


class _Parse(msgspec.Struct):
    analyses: list[_Analysis]
    sentences: Annotated[list[msgspec.Raw], msgspec.Meta(min_length=1)]


class _Frames(msgspec.Struct):
    version: Any = None
    counts: msgspec.Raw = msgspec.Raw(b"{}")


class _Header(msgspec.Struct):
    format: Any = None
    version: Any = None


class _Durable(msgspec.Struct):
    sources: Annotated[list[msgspec.Raw], msgspec.Meta(min_length=1)]


class _Labels(msgspec.Struct):
    sources: list[_Label]


class _Derived(msgspec.Struct):
    frames: _Frames


# Each placeholder's counts as JSON, so that adding a text decodes only those that it changes.
EncodedFrames = Mapping[str, bytes | msgspec.Raw]
_Counts = dict[str, Annotated[int, msgspec.Meta(ge=0, le=2**53)]]
_dump = msgspec.json.encode


class _SavedTrees(Sequence[Tree]):
    """The trees of a saved source. They are decoded only if they are read, and are saved again as they came."""

    def __init__(self, encoded: msgspec.Raw, source: str, file: str) -> None:
        self.encoded, self._source, self._file = encoded, source, file

    @cached_property
    def _trees(self) -> list[Tree]:
        try:
            return _decode_trees(msgspec.json.decode(self.encoded, type=_Parse), self._source)
        except (msgspec.DecodeError, ValueError, IndexError) as error:
            raise _broken(self._file, f"damaged ({error})") from None

    def __len__(self) -> int:
        return len(self._trees)

    def __iter__(self) -> Iterator[Tree]:
        return iter(self._trees)

    @overload
    def __getitem__(self, at: int) -> Tree: ...
    @overload
    def __getitem__(self, at: slice) -> list[Tree]: ...
    def __getitem__(self, at: int | slice) -> Tree | list[Tree]:
        return self._trees[at]


def encode(sources: Sequence[Source], frames: EncodedFrames) -> Iterator[bytes | memoryview]:
    """JSON with one sentence or placeholder a line, so that it can be read and searched."""
    yield b'{"format":%b,"version":%d,\n"frames":{"version":%d,"counts":{\n' % (_dump(FORMAT), VERSION, FRAMES_VERSION)
    yield b",\n".join(b"%b:%b" % (_dump(placeholder), counts) for placeholder, counts in frames.items())
    yield b'\n}},\n"sources":['
    for number, source in enumerate(sources):
        yield b",\n" if number else b"\n"
        yield from [memoryview(source.trees.encoded)] if isinstance(source.trees, _SavedTrees) else _encoded(source)
    yield b"\n]}\n"


def _encoded(source: Source) -> Iterator[bytes]:
    analyses: dict[tuple[Any, ...], int] = defaultdict(count().__next__)
    yield _dump(_Label(source.name, source.lang, source.digest))[:-1] + b',"sentences":[\n'
    yield b",\n".join(
        _dump(_Sentence(tree.text, [(word.form, analyses[word[1:4] + word[5:]], word.head + 1) for word in tree]))
        for tree in source.trees
    )
    yield b'\n],"analyses":[\n' + b",\n".join(_dump(_Analysis(*each)) for each in analyses) + b"\n]}"


def encode_frames(frames: Frames) -> EncodedFrames:
    return {placeholder: _dump(counts) for placeholder, counts in frames.items()}


def with_frames_of(trees: Iterable[Tree], frames: EncodedFrames, name: str) -> EncodedFrames:
    """`frames`, with those of `trees` added to them."""
    added = count_frames(trees)
    changed = decode_frames({placeholder: frames[placeholder] for placeholder in added.keys() & frames.keys()}, name)
    for placeholder, counts in added.items():
        totals = changed.setdefault(placeholder, {})
        totals.update({frame: totals.get(frame, 0) + times for frame, times in counts.items()})
    merged = {**frames, **encode_frames(count_frames((), changed))}
    return {placeholder: merged[placeholder] for placeholder in sorted(merged, key=lambda key: (key != ROOT, key))}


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
    """Quick, since a source's trees are decoded and checked only when they are read."""
    check_header(content, name)
    try:
        return [_source(each, name) for each in msgspec.json.decode(content, type=_Durable).sources]
    except (msgspec.DecodeError, ValueError) as error:
        raise _broken(name, f"damaged ({error})") from None


def source_names(content: bytes) -> dict[str, str]:
    """Each source's name under its digest, in one pass. A damaged model has none."""
    try:
        labels = msgspec.json.decode(content, type=_Labels).sources
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return {}
    return {label.digest: _CONTROL.sub("?", label.name) for label in labels}


def _source(encoded: msgspec.Raw, file: str) -> Source:
    label = msgspec.json.decode(encoded, type=_Label)
    if _CONTROL.search(label.name + label.lang):
        raise ValueError(f"{label.name!r} holds control characters")
    return Source(label.name, label.lang, label.digest, _SavedTrees(encoded, label.name, file))


def split_frames(content: bytes, name: str) -> EncodedFrames | None:
    """None if they have to be derived again, as when another release saved them."""
    try:
        frames = msgspec.json.decode(content, type=_Derived).frames
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    if frames.version != FRAMES_VERSION:
        return None
    try:
        return msgspec.json.decode(frames.counts, type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _broken(name, f"damaged (in its frames: {error})") from None


def decode_frames(encoded: EncodedFrames, name: str) -> Frames:
    """People edit these, so a mistake is refused by name, and never passed over."""
    read = msgspec.json.Decoder(_Counts).decode
    frames = {}
    for placeholder, counts in encoded.items():
        try:
            frames[placeholder] = read(counts)
            if _CONTROL.search(placeholder + "".join(frames[placeholder])):
                raise ValueError("there is a control character")
        except (msgspec.DecodeError, ValueError) as error:
            raise BadModel(
                f"In {name}, the frames of {placeholder!r} can't be read: {error}. "
                "Give each frame a whole number, 0 or more."
            ) from None
    return frames


def _decode_trees(saved: _Parse, source: str) -> list[Tree]:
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
            raise ValueError(f"sentence {number} of {source!r} doesn't match its words")
        trees.append(tree)
    if _CONTROL.search("".join(str(field) for each in analyses for field in each)):
        raise ValueError(f"{source!r} holds control characters")
    return trees


def _broken(name: str, fault: str) -> Damaged:
    return Damaged(f"{name} is {fault}. Restore it from {name}.previous or a copy, or train it again.")
