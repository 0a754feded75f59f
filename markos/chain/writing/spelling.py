"""Forms back to text, with every quotation mark and bracket paired."""

from itertools import compress, count

from markos.chain.reading.tokens import CLOSER_OF, GLUE, STOPS, item_of

_OPENING, _CLOSING = "\"'“‘„«»([{「『（", "\"'”’“»«)]}」』）"
_TO_CLOSING, _TO_OPENING = str.maketrans(_OPENING, _CLOSING), str.maketrans(_CLOSING, _OPENING)
_QUOTES = "“”‘’"
# Each form that is half of a pair, and its item.
PAIRED = {
    form: item
    for mark in _OPENING + _CLOSING
    for form in (mark, GLUE + mark, mark + GLUE, GLUE + mark + GLUE)
    if (item := item_of(form)) in (*CLOSER_OF, *CLOSER_OF.values())
}
# The other half of each.
_CLOSED = {form: form[::-1].translate(_TO_CLOSING) for form in PAIRED}
_OPENED = {form: form[::-1].translate(_TO_OPENING) for form in PAIRED}
_is_unpaired = frozenset(PAIRED).isdisjoint
_SPACE_BEFORE, _SPACE_AFTER = " " + GLUE, GLUE + " "


def spell(forms: list[str], given: int = 0) -> str:
    """Join forms into a sentence. The first `given` are the user's own, and stay as they are."""
    if not _is_unpaired(forms):
        forms = _paired(forms, given)
    return " ".join(forms).replace(_SPACE_BEFORE, "").replace(_SPACE_AFTER, "").replace(GLUE, "")


def _paired(forms: list[str], given: int) -> list[str]:
    """A chain forgets what it opened. Add the missing half of a pair, or drop the half that is there."""
    mended: list[str] = []
    awaited: dict[str, str] = {}  # the item and form of each closer that is due, the innermost last
    may_open_at_start = not given
    done = 0
    for place in compress(count(), map(PAIRED.__contains__, forms)):
        mended += forms[done:place]
        form, done = forms[place], place + 1
        item = PAIRED[form]
        if item in awaited:
            while item in awaited:
                mended.append(awaited.popitem()[1])
        elif item in CLOSER_OF and CLOSER_OF[item] not in awaited:
            awaited[CLOSER_OF[item]] = _CLOSED[form]
            mended.append(form)
        elif place < given:
            mended.append(form)
        elif may_open_at_start and item in "”’" and not awaited and mended and mended[-1].startswith(GLUE):
            mended = [_OPENED[form], *mended, form]
        may_open_at_start &= item not in _QUOTES
    mended += forms[done:]
    for item, closer in reversed(awaited.items()):
        inside_stop = item not in _QUOTES and len(mended) > given and mended[-1].strip(GLUE) in STOPS
        mended.insert(len(mended) - inside_stop, closer)
    return mended


def least_width(form: str) -> int:
    """The fewest characters that a form adds to a sentence, with the space before it."""
    return 0 if form in PAIRED else len(form) + 1 - 2 * form.count(GLUE)
