"""WhatsApp's text export, from Android or iOS in any locale, and other logs of the form "time, sender: message"."""

import re
from collections import Counter
from collections.abc import Iterator

from markos.text.cleaning.labels import is_topic
from markos.text.message import ATTACHMENT, BOT, DELETED, NOTICE, Conversation, Message
from markos.text.platforms.markup import from_chat_markdown
from markos.text.platforms.notices import ATTACHED, EDITED, ENCRYPTED, NOTICE_OPENING, OMITTED, WITHDRAWN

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
_STAMP = re.compile(rf"\n[{_MARKS}]*+(?:\[(?:{_WHEN}|{_TIME})\]{_GAP}|{_WHEN}(?:{_GAP}[-–]{_GAP}|: ))")
_BARE_STAMP = re.compile(rf"\n{_DATE},? \d{{1,2}}[:.]\d\d(?::\d\d)?(?:{_GAP}?[AaPp][Mm])? ")
_SENDER = re.compile(r"([^\n]{1,100}?)(?::(?:[ \xa0\n]|\Z)|：)")
_UNMARKED = re.compile(f"[{_MARKS}]|^~\\s")
_SENTENCE = re.compile(r"[a-z]{4}[.!?] |[\"“”„«]")
_MARKED = "\u200e"  # iOS opens whatever it wrote itself with this
_SAMPLE_CHARACTERS = 100_000
_OPENING_CHARACTERS = 1000
_LONGEST_NAME = 8  # words
_UNEXPLAINED_SHARE = 0.25


def log(text: str, sure: bool) -> Conversation | None:
    """The messages, if `text` is such a log. With `sure`, the user has said that it has speakers."""
    text = f"\n{text}"
    stamp = next((each for each in (_STAMP, _BARE_STAMP) if each.search(text, 0, _OPENING_CHARACTERS)), None)
    if not stamp:
        return None
    sample = stamp.split(text[:_SAMPLE_CHARACTERS])[1:]
    senders = Counter(name for entry in sample if _is_name(name := _split(entry)[0]))
    if not senders or not (sure or _is_chat(sample, senders)):
        return None
    kind = "WhatsApp chat" if stamp is _STAMP and not re.match(r"\s*\[[\d:]+\]", text) else "chat"
    return Conversation(kind, _messages(stamp.split(text)[1:], senders), _to_plain)


def diary_entries(text: str) -> list[str] | None:
    """The entries, if a date and time open each one, as they do in a chat."""
    text = f"\n{text}"
    entries = _STAMP.split(text) if _STAMP.search(text, 0, _OPENING_CHARACTERS) else []
    return entries if len(entries) > 2 else None


def _is_chat(entries: list[str], senders: Counter[str]) -> bool:
    """In a diary, entries have no sender, or open with a topic or a clause that happens to end in a colon."""
    if any(ENCRYPTED.search(entry) or OMITTED.search(entry) for entry in entries[:50] if len(entry) < 400):
        return True
    people = [
        name for name, count in senders.most_common(200) if not is_topic(name) and (count > 1 or _is_proper(name))
    ]
    sent = sum(senders[name] for name in people)
    unsent = [entry for entry in entries if _split(entry)[0] not in senders]
    notices = sum(bool(NOTICE_OPENING.match(entry) or _opens_with(entry, people)) for entry in unsent)
    return sent >= 2 and len(entries) - sent - notices <= _UNEXPLAINED_SHARE * len(entries) and notices <= 2 * sent


def _opens_with(entry: str, names: list[str]) -> bool:
    """A notice names the person that it is about, and is not a sentence with a stop."""
    entry = _UNMARKED.sub("", entry).strip()
    return len(entry) < 200 and any(name in entry for name in names) and not entry.endswith((".", "!", "?"))


def _is_name(name: str) -> bool:
    return 0 < len(name.split()) <= _LONGEST_NAME and not _SENTENCE.search(name)


def _is_proper(name: str) -> bool:
    words = name.split()
    return len(words) == 1 or sum(word[0].islower() for word in words) * 2 < len(words)


def _split(entry: str) -> tuple[str, str]:
    sender = _SENDER.match(entry)
    if not sender:
        return "", entry
    name = sender[1]
    return name if name.isascii() else " ".join(_UNMARKED.sub("", name).split()), entry[sender.end() :]


def _messages(entries: list[str], known: Counter[str]) -> Iterator[Message]:
    for sender, text in map(_split, entries):
        if not sender or (sender not in known and _is_quoting_notice(sender)):
            yield Message(left_out=NOTICE)
        elif reason := _why_left_out(sender, text):
            yield Message(left_out=reason)
        else:
            yield Message(text, sender)


def _is_quoting_notice(sender: str) -> bool:
    """As in *Jo changed the subject to "Plan: B"*."""
    return len(re.findall('["“”„«»]', sender)) % 2 == 1


def _why_left_out(sender: str, text: str) -> str:
    line, _, caption = text.strip().partition("\n")
    bare = line.replace(_MARKED, "")
    if WITHDRAWN.fullmatch(bare):
        return DELETED
    if ATTACHED.fullmatch(bare) and (not caption or bare.isupper()):
        return ATTACHMENT
    if line.startswith(_MARKED) and not ATTACHED.fullmatch(bare) and "<" not in line:
        return NOTICE
    if len(line) > 50 and ENCRYPTED.match(bare):
        return NOTICE
    return BOT if sender == "Meta AI" else ""


# After a caption, iOS marks its own words. Android puts the file on a line above it.
_AFTERWORD = re.compile(rf"{_MARKED}(?:<[^\n<>]*>|[^\n]{{0,40}}(?:{OMITTED.pattern})$)", re.MULTILINE)
_FILE_LINE = re.compile(rf"\n{_MARKED}?(?:[^\n]{{1,100}}\.\w{{2,4}} \([^\n()]{{3,30}}\)|<[^\n<>3]{{5,40}}>)(?=\n)")
_MENTION = re.compile("@\u2068([^\u2069\n]*)\u2069")


def _to_plain(text: str) -> str:
    text = _MENTION.sub(lambda mention: "@" + "_".join(mention[1].lstrip("~").split()), text)
    return from_chat_markdown(_FILE_LINE.sub("\n", EDITED.sub("", _AFTERWORD.sub("", text))))
