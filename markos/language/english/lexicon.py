"""The closed classes and set phrases that decide where an English sentence may be cut."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = _set("a an")
NEGATORS = _set("not n't never no nor neither nothing none nobody hardly scarcely seldom without cannot")
# Words that want a negation, a question or a condition before them.
POLARITY_ITEMS = _set("any ever anything anybody anyone anywhere anymore nor either whatever whatsoever yet slightest")
POLARITY_LICENSERS = NEGATORS | _set("if whether unless than before few only")
GAP_MAKERS = _set("what which whom whose who whatever whichever whoever how however than as where that")
WH_WORDS = _set("what which whom whose who whatever whichever whoever how why where when whether whence wherein")
BE = _set("be been being am is are was were 'm 're 's")
HAVE = _set("have has had having 've")
DO = _set("do does did")
STAND_INS = _set("it this these those them such so same also too other another there again one following")
SAYING = _set("say says said saying ask asked add added replied cried exclaimed answered observed continued returned")
REPORTING = _set("say says said know knows knew think thinks thought believe believes believed hope hoped felt saw")
OPENING_QUOTES = frozenset("“‘\"'")
PLACE_WORDS = _set("in by near beside behind under beneath above among inside outside within before opposite")
PLAIN_CONJUNCTIONS = _set("and")
PAST_MODALS = _set("would could should might 'd")

# The first of each pair is left hanging if a graft takes the second away, and the reverse.
PAIRED_WORDS = {
    "so": _set("that as"),
    "such": _set("that as"),
    "as": _set("as"),
    "same": _set("as"),
    "too": _set("to for"),
    "enough": _set("to for"),
    "either": _set("or"),
    "whether": _set("or"),
    "neither": _set("nor"),
    "both": _set("and"),
    "between": _set("and"),
    "only": _set("but"),
    "merely": _set("but"),
    "scarcely": _set("when before"),
    "hardly": _set("when before"),
}
COMPARATIVES = _set("more less rather other otherwise sooner fewer else")

IDIOMS = """
    of course, at all, at least, at last, at length, at once, at first, at present, at home, at any rate, at hand,
    at a loss, at the same time, at times, after all, above all, in fact, in short, in general, in particular,
    in vain, in love, in spite of, in order to, in front of, in case of, in favour of, in favor of, in terms of,
    in addition to, in the least, in the world, in the way, in the end, in the course of, in the midst of,
    in the habit of, in a way, in the mean time, in the meantime, in the first place, in a hurry, in turn, in time,
    in a word, in the face of, on account of, on behalf of, on the contrary, on the whole, on the other hand,
    on the one hand, on purpose, on earth, on the point of, upon my word, upon my honour, upon my soul, upon it,
    by no means, by all means, by means of, by the way, by the bye, by and by, by chance, by far, by way of,
    for the sake of, for example, for instance, for ever, for my part, for the first time, for the most part,
    for the present, for the world, with regard to, with respect to, to be sure, to say the truth, as well as,
    as well, as soon as, as long as, as far as, as to, as for, as if, as though, as it were, as a result,
    as a matter of, a great deal, a good deal, a great many, a good many, a lot of, a little, a few, a bit,
    a number of, a couple of, each other, one another, no one, every one, any one, some one, every body, any body,
    every thing, any thing, no longer, no doubt, no more, no matter, now and then, from time to time, more or less,
    sooner or later, so that, so much, so far, and so on, one of, out of, instead of, rather than, according to,
    due to, owing to, such as, had better, had rather, would rather, ought to, used to, going to, dare say, thank you,
    thank god, good heavens, good god, my dear, you know, you see, take place, took place, taken place, takes place,
    taking place, take care, took care, make sure, made sure, get rid of, got rid of, beg your pardon, side by side,
    up and down, to and fro, here and there, all the same, all the time, all the while
"""

# Adjectives and adverbs that count, point or order: no other word of their tag means the same.
GRAMMATICAL_MODIFIERS = _set("""
    other own same such many much few little several first second third last next only whole very former latter more
    most less least enough due able certain various different single following previous entire mere sure half further
    hardly scarcely nearly merely really exactly certainly probably possibly particularly especially early likely
    immediately directly shortly lately recently actually simply approximately equally namely respectively
""")
SPARE_ADVERBS = _set("very quite also just still even soon then now always often already perhaps rather")
# Openers that suit almost any statement.
OPENERS = _set("""
    however indeed meanwhile suddenly presently finally eventually later afterwards nevertheless overall unfortunately
    fortunately moreover furthermore
""") | {
    *("in fact", "in short", "in general", "in addition", "of course", "for example", "for instance", "at first"),
    *("at last", "at length", "as a result", "on the whole", "on the other hand", "after all"),
}
# Nouns that measure, date or sort: what comes after them decides what they mean.
GRAMMATICAL_NOUNS = _set("""
    kind kinds sort sorts type types part parts deal lot lots number couple pair piece bit rest half majority most
    none way ways means sake course side front top end middle order case matter fact one ones other others percent
    amount
""")
TIME_NOUNS = _set("""
    time times moment moments instant minute minutes hour hours day days night nights morning evening afternoon week
    weeks fortnight month months year years century centuries decade decades while today tomorrow yesterday season
    period spring summer autumn winter monday tuesday wednesday thursday friday saturday sunday january february march
    april may june july august september october november december dawn dusk noon midnight o'clock seconds mornings
    evenings
""")

MALE = _set("""
    mr mr. sir lord man men gentleman gentlemen boy boys father brother brothers son sons uncle husband nephew king
    prince colonel grandfather lad fellow master papa duke monsieur
""")
FEMALE = _set("""
    mrs mrs. miss ms ms. lady ladies madam madame woman women girl girls mother sister sisters daughter daughters aunt
    wife niece nieces queen princess grandmother mistress mamma widow maid duchess ladyship housekeeper
""")
TITLES = _set("mr mr. mrs mrs. miss ms ms. dr dr. sir lord lady madame colonel captain professor president aunt uncle")
PEOPLE = (MALE | FEMALE | TITLES) | _set("""
    person people child children baby friend cousin parent family neighbour neighbor stranger servant doctor clerk
    guest companion visitor acquaintance officer soldier sailor keeper pilot cook teacher student pupil author writer
    reader poet artist worker farmer baker waiter driver owner host judge lawyer priest nurse guard thief prisoner
    inspector manager leader member citizen resident user player partner lover enemy crowd folk passenger merchant
    mayor minister everybody everyone somebody someone nobody anybody anyone adult kid chief agent official assistant
    customer crew
""")
TYPICAL_NAMES = _set("john mary smith david sarah wilson thomas anne")
TYPICAL_PLACES = _set("paris england chicago australia rome italy island city")
PERSON_ENDINGS = ("ist", "ian", "man", "men", "ologer", "keeper", "maker", "master", "smith")

PRONOUNS = {
    "I": _set("i me my mine myself"),
    "we": _set("we us our ours ourselves"),
    "you": _set("you your yours yourself yourselves thou thee thy thine"),
    "he": _set("he him his himself"),
    "she": _set("she her hers herself"),
    "they": _set("they them their theirs themselves"),
    "it": _set("it its itself"),
}

# Function words, greetings and the noises of chat, which don't say what a message is about.
EMPTY_WORDS = _set("""
    a an the this that these those some any no every each all both either neither another other others such own same
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers
    herself it its itself they them their theirs themselves one ones thou thee thy thine ye u ur ya im ive
    who whom whose which what whats when where why how whether whatever whenever wherever however
    anyone anybody anything someone somebody something everyone everybody everything nobody nothing none
    everywhere somewhere anywhere nowhere
    am is are was were be been being have has had having do does did doing done will would shall should can could
    may might must ought cannot cant dont doesnt didnt wont isnt wasnt gonna wanna gotta kinda hath doth hast dost
    and or but nor so yet if then than because as though although while since until till unless
    of to in on at by for from with without about into onto over under up down out off through after before between
    during against around upon across along near toward towards again away back here there now not never ever always
    very too also just only even still quite rather really much many more most less least few lot lots bit enough
    already almost maybe perhaps else anyway actually literally honestly basically totally definitely finally
    hi hii hey heya hello howdy yo sup greetings bye goodbye thanks thank thx please pls plz ok okay yes yeah yep nope
    oh ah aw wow ugh hmm um huh oops yay lol lmao rofl omg wtf btw tbh imo idk fyi smh rt dm haha hahaha hehe
    bot guys dude bro mr mrs ms
""")

# A message is about one of these only if it has nothing better. Each stands for all of its forms.
LIGHT_WORDS = _set("""
    go get make take give come put keep let say tell ask think know see look seem feel want need like try use find mean
    guess wonder believe hope wish start stop begin finish end happen turn bring leave stay spend call talk hear help
    love hate enjoy miss wait show watch recommend decide plan manage suppose remember forget mind care set run catch
    move pass
    good bad great nice fine cool awesome amazing terrible awful lovely beautiful wonderful best worst better worse well
    new old big little small huge long short whole half next last first second early late soon sure right wrong real
    pretty super hard easy favourite favorite able ready possible dear sorry far outside inside together ago once twice
    thing stuff way kind sort time day today tonight tomorrow yesterday morning afternoon evening night week weekend
    month year hour minute moment lately recently people person guy place idea thought opinion advice tip question
    two three four five six seven eight nine ten monday tuesday wednesday thursday friday saturday sunday
""")

GREETING = r"(?i)\b(?:good (?:morning|afternoon|evening|night|day)|how are you|what'?s up|take care|see you)\b"
