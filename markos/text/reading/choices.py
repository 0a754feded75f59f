"""What the user has said about how to read."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from markos.errors import BadInput, BadRequest
from markos.text.characters import one_line
from markos.text.message import OTHER_SPEAKERS, Message
from markos.text.text import tally

_SPEAKERS_LISTED = 30


class Speakers:
    """Those who were asked for, and all who have been met so far, in any of the files."""

    def __init__(self, wanted: str | Iterable[str] | None) -> None:
        names = [wanted] if isinstance(wanted, str) or not isinstance(wanted, Iterable | None) else list(wanted or [])
        if not all(isinstance(name, str) and name.strip() for name in names):
            raise BadRequest("A speaker is a name, as in --speaker Ada. Give several as a list, or repeat the option.")
        self.wanted = {_key(name): name for name in names}
        self.met = Counter[str]()
        self._found: set[str] = set()
        self._verdicts: dict[tuple[str, str], bool] = {}

    def wants(self, message: Message) -> bool:
        names = message.speaker, message.alias
        if names not in self._verdicts:
            found = self.wanted.keys() & {_key(name) for name in names if name}
            self._found |= found
            self._verdicts[names] = bool(found)
        return self._verdicts[names]

    def check(self, name: str) -> None:
        """Refuse a speaker who was never met."""
        unknown = [repr(given) for key, given in self.wanted.items() if key not in self._found]
        if not unknown:
            return
        if not self.met:
            raise no_speakers(name)
        met = dict(self.met.most_common())
        error = BadInput(
            f"{name} has no speaker {' or '.join(unknown)}. "
            f"Give --speaker one of these: {tally(met, _SPEAKERS_LISTED)}."
        )
        error.speakers = list(met)
        raise error


class Choices(NamedTuple):
    speakers: Speakers
    lines: bool = False
    column: str | None = None
    encoding: str | None = None
    prose: bool = False


class MessageCount:
    """Decides which of one file's messages are kept, and counts them."""

    def __init__(self, speakers: Speakers) -> None:
        self._speakers = speakers
        self._spoken = Counter[str]()
        self.left_out = Counter[str]()

    def keeps(self, message: Message, *, is_users_own: bool = False) -> bool:
        if message.left_out:
            self.left_out[message.left_out] += 1
            return False
        if message.speaker:
            self._spoken[message.speaker] += 1
        if self._speakers.wanted and not (self._speakers.wants(message) or (is_users_own and not message.speaker)):
            self.left_out[OTHER_SPEAKERS] += 1
            return False
        return True

    def close(self) -> dict[str, int]:
        """Who spoke in this file, from the one who spoke most. *ADA* and *Ada* are one."""
        spellings: dict[str, str] = {}
        spoken = Counter[str]()
        for name, count in self._spoken.most_common():
            spoken[spellings.setdefault(_key(name), one_line(name))] += count
        self._speakers.met += spoken
        return dict(spoken.most_common())


def no_speakers(name: str) -> BadInput:
    return BadInput(f"{name} doesn't say who speaks. Leave out --speaker, which is for chats and scripts.")


def _key(name: str) -> str:
    """A name as it is matched: in any letter case, less the marks that apps put before it or in a phone number."""
    name = re.sub(r"^(?:[@~] ?|/?u/)(?=.)", "", one_line(name).casefold().replace("’", "'"))
    return re.sub(r"\D", "", name) if re.fullmatch(r"\+?[\d ()‑-]{7,}", name) else name
