"""English words that suit a poem, and words that don't."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Things that can be seen or felt. A word is vivid as far as its meaning is near one of them.
IMAGES = _set("""
    sea river rain snow wind storm sky sun moon star cloud night dawn winter summer light shadow fire smoke water earth
    stone mountain hill field forest tree leaf flower grass garden road ship boat house door window bed bell bird horse
    dog wolf bread wine gold heart blood eye hand hair face mother child death grave sleep dream tear love song dance
    letter war grief silence king dark white red cold
""")

# The joints of an argument or a report.
PROSY = _set("""
    however indeed therefore moreover nevertheless fortunately unfortunately meanwhile accordingly consequently besides
    certainly really course fact etc anyway actually presently meantime particular addition example instance whilst
    sir madam ma'am mr mrs miss dr chapter replied said says answered
""")
# At the start of a sentence, these point to something that a poem has seldom said.
DANGLING = _set("it this that these those such or")
# A poem has nothing before its first line for these to follow.
FOLLOWING_ON = _set(
    "and but so then for or yet nor also again thus besides still this that these those such they yes no"
)

# These need the next word, so no line ends on one.
LEANING = _set("""
    the a an of to and but or in on at by for from with as than my his its their your mr mrs i he she we they thou
    very so not such too most quite
""")
# Unstressed in speech, so a beat falls badly on one.
SLIGHT = _set("""
    the a an of to and but or in on at by for from with as than my his its their your our her it is was were had has am
    are be if that them him
""")
# A line that starts with one of these starts a new phrase.
OPENING_PHRASES = _set("""
    and but or nor that which who whose when where while as if till until because though than before after in on at by
    for from with without into upon through under over like to among across against behind beside beneath within
""")
