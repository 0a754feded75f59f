"""Labels that open a line as a speaker's name does, and aren't one."""

import re

MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?"
    r"|(?:Nov|Dec)(?:ember)?)"
)
_TOPICS = (
    r"(?i)(?:(?:my|the|today['’]s|last) )?(?:"
    r"notes?(?: to self)?|nb|p\.?s\.?|update|edit|reminder|to[ -]?do|tasks?|goals?|plans?|ideas?|thoughts?|summary"
    r"|weather|mood|dreams?|sleep|weight|health|food|work|gym|run|exercise|gratitude|highlight|lesson|reading|shopping"
    r"|breakfast|lunch|dinner|supper|morning|noon|afternoon|evening|night|today|tonight|yesterday|tomorrow|later"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|day|week|entry|dear diary"
    r"|title|subject|date|time|place|location|from|to|cc|re|source|author|name|tags?|example|definition|moral|verdict"
    r"|ingredients|method|directions|serves|step|tip|hint|warning|caution|pros?|cons?|result|problem|solution|status"
    r"|breaking|exclusive|opinion|review|analysis|watch|video|live|report|study|poll|info|error|debug|warn"
    r"|chapter|book|part|section|act|scene|verse|refrain|bridge|rule|figure|table|sonnet|https?"
    r")(?: \w*[0-9]\w*| [ivxlc]+)?"
)


def is_topic(label: str) -> bool:
    return bool(re.fullmatch(_TOPICS, label) or re.search(rf"\d(?:\w\w)? {MONTH}\b|\b{MONTH}\.? \d", label))
