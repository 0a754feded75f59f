"""WhatsApp's text export, from Android or iOS in any locale, and other logs of the form "time, sender: message"."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from markos.text.cleaning.labels import is_topic
from markos.text.message import ATTACHMENT, BOT, BOUNDARY, DELETED, NOTICE, Conversation, Message
from markos.text.platforms.logs import page, pages
from markos.text.platforms.markup import from_chat_markdown
from markos.text.platforms.notices import ATTACHED, EDITED, ENCRYPTED, FILE_ATTACHED, GROUP_NOTICE, OMITTED, WITHDRAWN

_MARKS = "\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff"  # of writing direction
_GAP = f"[ \xa0\u202f{_MARKS}]"
_MONTH = r"[^\W\d_]{3,10}\.?"
_DATE = (
    rf"(?:\d{{1,4}}{_GAP}?[./年년-]{_GAP}?\d{{1,2}}(?:{_GAP}?[./月월-]{_GAP}?\d{{1,4}})?[.日일]?"
    rf"|(?:\d{{1,2}}\.?[ /-](?:de )?{_MONTH}|{_MONTH} \d{{1,2}})(?:,?[ /-](?:de )?\d{{2,4}}(?![:.h]\d))?)"
)
_WORD = r"[^\s\d:\[\]-]{1,12}"  # "at", "a.m." or "in the evening", in any language
_TIME = rf"\d{{1,2}}(?:[:.]| ?h ?)\d\d(?:[:.]\d\d)?(?:{_GAP}?{_WORD}){{0,3}}?"
_WHEN = rf"(?:{_DATE}[,،]?{_GAP}++(?:{_WORD}{_GAP}?){{0,2}}?{_TIME}|{_TIME},? {_DATE})"
_CLOCK = rf"\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:{_GAP}?(?:[AaPp]\.?{_GAP}?[Mm]\.?|vorm\.|nachm\.))?"
_STAMP = re.compile(
    rf"\n[{_MARKS}]*+(?:\[(?:{_WHEN}|(?!\d+:\d\d\.){_TIME})\]{_GAP}|{_WHEN}{_GAP}[-–]{_GAP}"
    rf"|{_DATE},? (?:[^\W\d]+ )?{_CLOCK}: )"
)
_BARE_STAMP = re.compile(rf"\n{_DATE},? {_CLOCK} ")
_SENDER = re.compile(r"([^\n]{1,100}?)(?::(?:[ \xa0\n]|\Z)|：)")
_UNMARKED = re.compile(f"[{_MARKS}]|^~\\s")
_CLAUSE = re.compile(
    r"[a-z]{4}[.!?] [A-Z]\w* [a-z]|^(?:I|We|S?[Hh]e|They|It)\b.* "
    r"|\b(?:said|says|told|asked|wrote|thought|was|were|is)\b"
)
_MARKED = "\u200e"  # iOS opens whatever it wrote itself with this
_SAMPLE_CHARACTERS = 100_000
_OPENING_CHARACTERS = 1000
_LONGEST_NAME = 10  # words
_LONGEST_ENTRY = 3000  # characters, on average
_PLENTY = 20  # messages
_UNEXPLAINED_SHARE = 0.25


def log(text: str, sure: bool) -> Conversation | None:
    """The messages, if `text` is such a log. With `sure`, the user has said that it has speakers."""
    top = page(text[:_SAMPLE_CHARACTERS])
    stamp = next((each for each in (_STAMP, _BARE_STAMP) if each.search(top, 0, _OPENING_CHARACTERS)), None)
    if not stamp:
        return None
    preamble, *sample = stamp.split(top)
    senders = Counter(name for entry in sample if _is_name(name := _split(entry)[0]))
    is_dense = len(top) < _LONGEST_ENTRY * len(sample)
    if not senders or not (sure or (is_dense and _is_chat(sample, senders))):
        return None
    kind = "WhatsApp chat" if stamp is _STAMP and not re.match(r"\s*\[[\d:]+\]", text) else "chat"
    entries = (entry for part in pages(text, stamp) for entry in stamp.split(part)[1:])
    opening = [Message(preamble)] if preamble.rstrip().endswith((".", "!", "?")) else []  # and not a title
    return Conversation(kind, itertools.chain(opening, _messages(entries, senders)), _to_plain)


def diary_entries(text: str) -> list[str] | None:
    """The entries, if a date and time open each one, as they do in a chat."""
    entries = _STAMP.split(page(text)) if _STAMP.search(page(text[:_OPENING_CHARACTERS])) else []
    return entries if len(entries) > 2 else None


def _is_chat(entries: list[str], senders: Counter[str]) -> bool:
    """In a diary, entries have no sender, or open with a topic or a clause that happens to end in a colon."""
    bodies = [_split(entry)[1].strip() for entry in entries[:_PLENTY]]
    if any(ENCRYPTED.match(body) or re.fullmatch(f"[<\u200e]?{OMITTED.pattern}>?", body) for body in bodies):
        return True
    people = [name for name, _ in senders.most_common(200) if not is_topic(name)]
    sent = sum(count for name, count in senders.items() if not is_topic(name))
    unsent = [_UNMARKED.sub("", entry).strip() for entry in entries if _split(entry)[0] not in senders]
    others = [entry for entry in unsent if not _is_notice(entry, people)]
    if not others:
        return senders.total() >= min(2, len(entries)) and sent * 3 >= senders.total() and len(unsent) <= 3 * sent
    # Notices in other languages aren't known, but they are few, and seldom end as a diary's sentences do.
    is_plain = sent >= _PLENTY or not any(entry.endswith((".", "!", "?")) for entry in others)
    return len(people) >= 2 and is_plain and len(others) <= _UNEXPLAINED_SHARE * (sent + len(others))


def _is_notice(entry: str, names: list[str]) -> bool:
    """A notice is one short line, which names the person that it is about."""
    is_about_someone = len(entry) < 100 and any(
        entry.startswith(name) or (name in entry and not entry.endswith(".")) for name in names
    )
    return "\n" not in entry and bool(is_about_someone or GROUP_NOTICE.match(entry))


def _is_name(name: str) -> bool:
    return 0 < len(name.split()) <= _LONGEST_NAME and not _CLAUSE.search(name) and not _is_quoting_notice(name)


def _split(entry: str) -> tuple[str, str]:
    sender = _SENDER.match(entry)
    if not sender:
        return "", entry
    name = sender[1]
    return name if name.isascii() else " ".join(_UNMARKED.sub("", name).split()), entry[sender.end() :]


def _messages(entries: Iterator[str], known: Counter[str]) -> Iterator[Message]:
    for sender, text in map(_split, entries):
        if not sender or (sender not in known and _is_quoting_notice(sender)):
            yield Message(left_out=NOTICE)
        elif reason := _why_left_out(sender, text):
            yield Message(left_out=reason)
        else:
            yield Message(text, sender)


def _is_quoting_notice(sender: str) -> bool:
    """As in *Jo changed the subject to "Plan: B"*."""
    is_change = re.search(r" (?:changed|created|set) (?:the|this|group)\b", sender)
    return bool(is_change) or len(re.findall('["“”„«»]', sender)) % 2 == 1


def _why_left_out(sender: str, text: str) -> str:
    line, _, caption = text.strip().partition("\n")
    bare = line.replace(_MARKED, "")
    if WITHDRAWN.fullmatch(bare):
        return DELETED
    if ATTACHED.fullmatch(bare) and (caption.strip() in bare or bare.isupper()):
        return ATTACHMENT
    if line.startswith(_MARKED) and not ATTACHED.fullmatch(bare) and "<" not in line:
        return NOTICE
    if len(line) > 50 and ENCRYPTED.match(bare):
        return NOTICE
    return BOT if sender == "Meta AI" else ""


# After a caption, iOS marks its own words. Android puts the file on a line above it.
_AFTERWORD = re.compile(rf"{_MARKED}(?:<[^\n<>]*>|[^\n]{{0,40}}(?:{OMITTED.pattern})$)", re.MULTILINE)
_FILE_LINE = re.compile(rf"{BOUNDARY}\n{_MARKED}?(?:{FILE_ATTACHED}|<[^\n<>3]{{5,40}}>)(?=\n)")
_MENTION = re.compile("@\u2068([^\u2069\n]*)\u2069")


def _to_plain(text: str) -> str:
    text = _MENTION.sub(lambda mention: "@" + "_".join(mention[1].lstrip("~").split()), text)
    return from_chat_markdown(_FILE_LINE.sub(BOUNDARY, EDITED.sub("", _AFTERWORD.sub("", text))))
