"""Passages and messages to a text, with its report."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping

from markos.text.cleaning.lines import are_single_sentences
from markos.text.cleaning.posts import cleaned, message_paragraphs
from markos.text.cleaning.prose import TextStyle, clean
from markos.text.message import NO_TEXT, Conversation
from markos.text.reading.choices import Choices, MessageCount
from markos.text.text import Report, Text

_MESSAGES_AT_ONCE = 5000
_BY_LINE = "Each line is read by itself, as in lyrics or a list. For running prose, give --prose."
_SCRIPT = "Speakers' names and directions are left out. To keep them, give --prose."


def from_conversation(name: str, conversation: Conversation, choices: Choices) -> Text:
    count = MessageCount(choices.speakers)
    is_users_own = conversation.is_users_own
    texts = (message.text for message in conversation.messages if count.keeps(message, is_users_own=is_users_own))
    paragraphs: list[str] = []
    kept = 0
    while batch := list(itertools.islice(texts, _MESSAGES_AT_ONCE)):
        written = list(filter(None, cleaned(batch, conversation.to_plain)))
        kept += len(written)
        count.left_out[NO_TEXT] += len(batch) - len(written)
        for text in written:
            paragraphs += message_paragraphs(text, lines=choices.lines)
    report = Report(conversation.kind, conversation.unit, kept, dict((+count.left_out).most_common()), count.close())
    return Text(name, paragraphs, choices.lines, report=report)


def from_passages(name: str, passages: list[str], kind: str, choices: Choices, *, marked_up: bool = False) -> Text:
    count = MessageCount(choices.speakers)
    prose = clean(
        passages, TextStyle(choices.lines, choices.prose, marked_up, bool(choices.speakers.wanted)), count.keeps
    )
    left_out, speakers = dict((count.left_out + prose.left_out).most_common()), count.close()
    may_be_list = len(passages) == 1 and not (choices.prose or choices.lines or speakers)
    is_list = may_be_list and are_single_sentences(prose.paragraphs)
    if speakers:
        report = Report("script", "turn", prose.speeches, left_out, speakers, (_SCRIPT,))
    elif prose.by_line or is_list or choices.lines:
        report = Report(kind, "line", len(prose.paragraphs), left_out, notes=(_BY_LINE,) * (prose.by_line or is_list))
    else:
        report = Report(kind, "paragraph", len(prose.paragraphs), left_out)
    return Text(name, prose.paragraphs, choices.lines or is_list, report=report)


def from_rows(name: str, cells: Iterable[str], kind: str, choices: Choices, count: MessageCount) -> Text:
    """The cells of one column, which `count` has already chosen."""
    prose = clean(cells, TextStyle(choices.lines, choices.prose, marked_up=True), lambda message: not message.left_out)
    is_headlines = not choices.prose and are_single_sentences(prose.paragraphs)
    left_out = dict((count.left_out + prose.left_out).most_common())
    report = Report(kind, "paragraph", len(prose.paragraphs), left_out, count.close())
    return Text(name, prose.paragraphs, choices.lines or is_headlines, report=report)


def merged(name: str, texts: list[Text], notes: Iterable[str] = ()) -> Text:
    """The files of one archive, as one text."""
    reports = [text.report for text in texts]
    kinds, units = dict.fromkeys(each.kind for each in reports), {each.unit for each in reports}
    report = Report(
        " and ".join(kinds),
        units.pop() if len(units) == 1 else "passage",
        sum(each.kept for each in reports),
        _total(each.left_out for each in reports),
        _total(each.speakers for each in reports),
        tuple(dict.fromkeys([*(note for each in reports for note in each.notes), *notes])),
    )
    trees = [text.conllu.strip() for text in texts if text.conllu]
    conllu = "\n\n".join([*trees, ""]) if len(trees) == len(texts) else None
    paragraphs = [paragraph for text in texts for paragraph in text.paragraphs]
    return Text(name, paragraphs, all(text.lines for text in texts if text.paragraphs), conllu, report)


def _total(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total = Counter[str]()
    for each in counts:
        total.update(each)
    return dict(total.most_common())
