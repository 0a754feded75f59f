"""Posts, chat messages and speeches, before they are cleaned."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

# Why a message is left out.
PRIVATE = "not public"
REPOST = "reposts and forwards"
DELETED = "deleted"
REPLACED = "edited later"
NOTICE = "system notices"
BOT = "from bots"
ATTACHMENT = "attachments"
DIRECTION = "directions and sounds"
NO_TEXT = "no words of their own"
OTHER_SPEAKERS = "other speakers"
HEADINGS = "headings"

# Unicode sets these two aside for a program's own use.
SPEAKER_MARK = "\ufdd0"  # opens a line that markup has labelled as a speaker's name
BOUNDARY = "\ufdd1"  # stands between messages that are cleaned together


class Message(NamedTuple):
    text: str = ""
    speaker: str = ""
    left_out: str = ""  # the reason, if it is not to be learned
    alias: str = ""  # another name that the speaker goes by


class Conversation(NamedTuple):
    kind: str
    messages: Iterable[Message]
    # Undoes the service's markup, in many messages at once: it must leave each BOUNDARY in place.
    to_plain: Callable[[str], str] = str
    unit: str = "message"
    is_users_own: bool = False  # what has no speaker is by the owner of the account, who is always wanted
