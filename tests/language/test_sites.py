"""Each kind of bad graft, on trees built by hand. Two phrases can swap only if their sites share a key."""

import pytest
from trees import everything, model, tree

from markos.language.choice import language_for
from markos.language.english.reference import cast_of
from markos.language.english.sites import english_sites
from markos.language.site import BINDING, NEGATION, Link, SiteKind
from markos.syntax.outline import Outline
from markos.syntax.punctuation import with_punctuation_between
from markos.syntax.tree import Tree

pytestmark = pytest.mark.usefixtures("brief_picking")


def sites(notation, phrase):
    parsed = with_punctuation_between(tree(notation))
    found = english_sites(Outline(parsed), cast_of([parsed]))
    return [
        site
        for site in found
        if site.kind != SiteKind.WORD and Tree(parsed.words[site.start : site.stop]).text == phrase
    ]


def fits(host, phrase, other, donor):
    places, donors = sites(host, phrase), sites(other, donor)
    assert places
    assert donors
    return any(
        place.key == each.key and not each.needs & ~place.offers & (BINDING | NEGATION)
        for place in places
        for each in donors
    )


DOG = "The/DT/det/dog dog/NN/nsubj/chases chases/VBZ the/DT/det/cart cart/NN/obj/chases ."
GOAT = "A/DT/det/goat goat/NN/nsubj/eats eats/VBZ my/PRP$/nmod:poss/hat hat/NN/obj/eats ."
GOATS = "The/DT/det/goats goats/NNS/nsubj/eat eat/VBP the/DT/det/hedge hedge/NN/obj/eat ."
ROWED = "She/PRP/nsubj/rowed rowed/VBD the/DT/det/boat boat/NN/obj/rowed ."
HE_LIT = "He/PRP/nsubj/lit lit/VBD the/DT/det/lamp lamp/NN/obj/lit ."
HAD_TAKEN = "She/PRP/nsubj/taken had/VBD/aux/taken taken/VBN the/DT/det/key key/NN/obj/taken ."
WILL_ROW = "I/PRP/nsubj/row will/MD/aux/row row/VB the/DT/det/boat boat/NN/obj/row ."


@pytest.mark.parametrize(
    ("host", "phrase", "other", "donor"),
    [
        (DOG, "The dog", GOAT, "A goat"),
        (DOG, "chases the cart", GOAT, "eats my hat"),
        (ROWED, "rowed the boat", HE_LIT, "lit the lamp"),
        (ROWED, "She rowed the boat", HE_LIT, "He lit the lamp"),
    ],
)
def test_like_phrases_swap(host, phrase, other, donor):
    assert fits(host, phrase, other, donor)


UNLIKE = {
    "number of a subject": (DOG, "The dog", GOATS, "The goats"),
    "number of a verb": (DOG, "chases the cart", GOATS, "eat the hedge"),
    "joined subjects are plural": (
        DOG,
        "The dog",
        "Rain/NN/nsubj/spoil and/CC/cc/wind wind/NN/conj/Rain spoil/VBP hay/NN/obj/spoil .",
        "Rain and wind",
    ),
    "person": (
        "I/PRP/nsubj/want want/VBP the/DT/det/key key/NN/obj/want .",
        "want the key",
        "We/PRP/nsubj/ready are/VBP/cop/ready ready/JJ .",
        "are ready",
    ),
    "case": (ROWED, "She", "I/PRP/nsubj/saw saw/VBD her/PRP/obj/saw .", "her"),
    "the past perfect": (ROWED, "rowed the boat", HAD_TAKEN, "had taken the key"),
    "verb form": (HAD_TAKEN, "taken the key", WILL_ROW, "row the boat"),
    "tense": (ROWED, "rowed the boat", "She/PRP/nsubj/owns owns/VBZ a/DT/det/mule mule/NN/obj/owns .", "owns a mule"),
    "a reflexive": (HE_LIT, "lit the lamp", "She/PRP/nsubj/hurt hurt/VBD herself/PRP/obj/hurt .", "hurt herself"),
    "a bound possessive": (
        HE_LIT,
        "lit the lamp",
        "She/PRP/nsubj/shook shook/VBD her/PRP$/nmod:poss/head head/NN/obj/shook .",
        "shook her head",
    ),
    "me after I": (WILL_ROW, "row the boat", "He/PRP/nsubj/pay will/MD/aux/pay pay/VB me/PRP/obj/pay .", "pay me"),
    "a predicate out of its negation": (
        WILL_ROW,
        "row the boat",
        "He/PRP/nsubj/lift will/MD/aux/lift not/RB/advmod/lift lift/VB a/DT/det/finger finger/NN/obj/lift .",
        "lift a finger",
    ),
    "a modal under if": (
        "Row/VB if/IN/mark/find you/PRP/nsubj/find can/MD/aux/find find/VB/advcl/Row oars/NNS/obj/find .",
        "can find oars",
        "You/PRP/nsubj/need will/MD/aux/need need/VB boots/NNS/obj/need .",
        "will need boots",
    ),
    "one of two objects": (
        "She/PRP/nsubj/paid paid/VBD him/PRP/iobj/paid a/DT/det/visit visit/NN/obj/paid .",
        "a visit",
        ROWED,
        "the boat",
    ),
    "a thing for a person": (
        ROWED,
        "rowed the boat",
        "The/DT/det/tide tide/NN/nsubj/filled filled/VBD the/DT/det/creek creek/NN/obj/filled .",
        "filled the creek",
    ),
    "an aside's closing comma": (
        "The/DT/det/clerk clerk/NN/nsubj/left left/VBD .",
        "The clerk",
        "The/DT/det/cook cook/NN/nsubj/left , a/DT/det/giant giant/NN/appos/cook , left/VBD .",
        "The cook, a giant",
    ),
}


@pytest.mark.parametrize("kind", UNLIKE)
def test_unlike_phrases_do_not_swap(kind):
    assert not fits(*UNLIKE[kind])


UNCUT = {
    "an idiom": ("She/PRP/nsubj/left left/VBD in/IN/case/hurry a/DT/det/hurry hurry/NN/obl/left .", "a hurry"),
    "a name": ("I/PRP/nsubj/met met/VBD Captain/NNP/obj/met Ash/NNP/obj/met .", "Ash"),
    "any without its not": (
        "I/PRP/nsubj/see did/VBD/aux/see not/RB/advmod/see see/VB any/DT/det/smoke smoke/NN/obj/see .",
        "any smoke",
    ),
    "more without than": (
        "He/PRP/nsubj/ate ate/VBD more/JJR/amod/pies pies/NNS/obj/ate than/IN/case/me me/PRP/obl/ate .",
        "more pies",
    ),
    "either without or": (
        "Take/VB either/CC/cc:preconj/mule the/DT/det/mule mule/NN/obj/Take or/CC/cc/walk walk/VB/conj/Take .",
        "Take either the mule",
    ),
    "so without that": (
        "He/PRP/nsubj/tired was/VBD/cop/tired so/RB/advmod/tired tired/JJ , that/IN/mark/fell he/PRP/nsubj/fell "
        "fell/VBD/advcl/tired .",
        "so tired",
    ),
    "a relative clause's gap": (
        "I/PRP/nsubj/burnt burnt/VBD the/DT/det/note note/NN/obj/burnt she/PRP/nsubj/left left/VBD/acl:relcl/note "
        "on/IN/case/step the/DT/det/step step/NN/obl/left .",
        "left on the step",
    ),
    "a question's gap": (
        "What/WP/obj/put did/VBD/aux/put you/PRP/nsubj/put put/VB in/IN/case/jar the/DT/det/jar jar/NN/obl/put ?",
        "put in the jar",
    ),
    "a shared auxiliary": (
        "She/PRP/nsubj/seen had/VBD/aux/seen seen/VBN the/DT/det/fire fire/NN/obj/seen , and/CC/cc/gone "
        "gone/VBN/conj/seen home/RB/advmod/gone .",
        "had seen the fire",
    ),
    "a subjunctive": (
        "If/IN/mark/rich he/PRP/nsubj/rich were/VBD/cop/rich rich/JJ/advcl/go , I/PRP/nsubj/go would/MD/aux/go go/VB .",
        "were rich",
    ),
    "a subject that a pronoun points back to": (
        "She/PRP/nsubj/shook shook/VBD her/PRP$/nmod:poss/head head/NN/obj/shook .",
        "She",
    ),
    "a pronoun that points back": (
        "The/DT/det/widow widow/NN/nsubj/knew knew/VBD she/PRP/nsubj/won had/VBD/aux/won won/VBN/ccomp/knew .",
        "she",
    ),
    "a verb that introduces speech": (
        "He/PRP/nsubj/told told/VBD the/DT/det/boy boy/NN/obj/told , “ Run/VB/parataxis/told ! ”",
        "told the boy",
    ),
    "the noun that who follows": (
        "She/PRP/nsubj/met met/VBD the/DT/det/cook cook/NN/obj/met , who/WP/nsubj/wept wept/VBD/advcl/met .",
        "met the cook",
    ),
    "a verb that may go with an inner subject": (
        "I/PRP/nsubj/fear fear/VBP he/PRP/nsubj/ill is/VBZ/cop/ill ill/JJ/ccomp/fear , and/CC/cc/needs "
        "needs/VBZ/conj/fear rest/NN/obj/needs .",
        "fear he is ill",
    ),
    "words swept into a noun phrase": (
        "I/PRP/nsubj/found found/VBD the/DT/det/joke joke/NN/obj/found cruel/JJ/amod/joke .",
        "the joke cruel",
    ),
    "a joined clause": (
        "She/PRP/nsubj/lit lit/VBD it/PRP/obj/lit , and/CC/cc/burned it/PRP/nsubj/burned burned/VBD/conj/lit .",
        "lit it, and it burned",
    ),
    "a verb that brings in a later speech": (
        "He/PRP/nsubj/told told/VBD the/DT/det/boy boy/NN/obj/told , softly/RB/advmod/told , "
        "“ Run/VB/parataxis/told ! ”",
        "told the boy",
    ),
    "what follows from a command": (
        "Row/VB and/CC/cc/find you/PRP/nsubj/find will/MD/aux/find find/VB/conj/Row land/NN/obj/find .",
        "you will find land",
    ),
    "a predicate with a joined adjective": (
        "He/PRP/nsubj/felt felt/VBD ill/JJ/xcomp/felt , and/CC/cc/weak weak/JJ/conj/felt .",
        "felt ill",
    ),
    "half of a contraction": (
        "She/PRP/nsubj/lost ~'d/VBD/aux/lost lost/VBN the/DT/det/key key/NN/obj/lost .",
        "She",
    ),
    "crossing arcs": (
        "A/DT/det/man man/NN/nsubj/came came/VBD with/IN/case/hat a/DT/det/hat hat/NN/nmod/man .",
        "A man came with a hat",
    ),
}


@pytest.mark.parametrize("kind", UNCUT)
def test_some_places_take_no_graft(kind):
    places = [site for site in sites(*UNCUT[kind]) if not site.is_only_donor]
    assert not [site for site in places if site.kind != SiteKind.CLAUSE or kind != "crossing arcs"]


def test_a_past_tense_that_may_be_a_participle_is_noticed():
    def is_doubted(before):
        notation = f"{ROWED[:-1]} {before} and/CC/cc/made made/VBD/conj/rowed of/IN/case/oak oak/NN/obl/made ."
        return sites(notation, "made of oak")[0].traits["may_be_participle"]

    assert is_doubted(", painted/VBN/acl/boat")
    assert not is_doubted("")


def test_an_adjective_in_a_name_stays():
    outline = Outline(tree("I/PRP/nsubj/saw saw/VBD the/DT/det/Isles Lone/JJ/amod/Isles Isles/NNPS/obj/saw ."))
    assert not [site for site in english_sites(outline, {}) if site.start == 4 or site.stop == 4]


def test_capitals_follow_position_and_names():
    lines = everything(
        [
            "The/DT/det/clerk clerk/NN/nsubj/waved waved/VBD .",
            "Then/RB/advmod/sang Ada/NNP/nsubj/sang sang/VBD .",
        ],
        max_copy="off",
    )
    assert set(lines) == {"The clerk waved.", "Then Ada sang.", "Ada waved.", "Then the clerk sang."} | {
        line
        for line in lines
        if line.startswith(("The clerk sang", "Then Ada waved", "Ada sang", "Then the clerk waved"))
    }


def test_a_speech_that_spans_sentences_is_quoted_on_its_own():
    speech = [f"“ {ROWED}", f"{HE_LIT} ”"]
    lines = everything(speech, max_copy="off")
    assert "“She lit the lamp.”" in lines
    assert all(line.count("“") == line.count("”") == 1 for line in lines)


def test_a_fragment_is_no_pattern_and_info_says_why():
    texts = model([DOG, GOAT, ROWED, HE_LIT, HAD_TAKEN, "The/DT/det/sea grey/JJ/amod/sea sea/NN ."])
    assert texts.info()["left_out"]["a fragment, with no main clause"] == 1


def test_a_clause_can_stand_alone_in_its_sentences_quotes():
    first = (
        "“ She/PRP/nsubj/lit lit/VBD the/DT/det/lamp old/JJ/amod/lamp lamp/NN/obj/lit in/IN/case/hall the/DT/det/hall"
    )
    second = "hall/NN/obl/lit ; but/CC/cc/slept he/PRP/nsubj/slept soundly/RB/advmod/slept slept/VBD/conj/lit . ”"
    lines = everything([f"{first} {second}"], max_copy="off")
    assert "“She lit the old lamp in the hall.”" in lines
    assert all(line.tree.is_sound() for line in lines)


def test_but_and_and_are_different_links():
    def link(conjunction):
        joined = f"{ROWED[:-1]} , {conjunction}/CC/cc/sang he/PRP/nsubj/sang sang/VBD/conj/rowed ."
        return dict(language_for("en").links(Outline(with_punctuation_between(tree(joined)))))[5]

    assert (link("but"), link("and")) == (Link.CONTRAST, Link.AND_CLAUSE)
