import pytest
from hypothesis import given
from hypothesis import strategies as st

from markos.errors import BadRequest
from markos.text.withheld.guard import Guard, find, kinds_of

WITHHELD = {
    "links": "https://example.com/share?token=s3cr3tAbC | http://t.co/Ab1 | www.example.org | example.com | bit.ly/3xYz"
    " | Example.COM | ftp://files.example.net/a_(b) | shop.example.co.uk/a?b=1 | 192.168.1.20:8080/admin | x.museum/a"
    " | https://example.com/@sam/5550143123 | https://example.com/?to=jo@example.com",
    "mentions": "@sam | @sam_99 | @sam@mastodon.example | @sam.bsky.social | <@80351110224678912> | u/samwise | @søren",
    "emails": "jane.doe@example.com | j+x99@mail.example.co.uk | o'neil@example.ie | root@localhost | zoë@exämple.de"
    " | jane [at] example [dot] com | jane(at)example.com | jane at example dot com | <jo@example.com>",
    "numbers": "202-555-0143 | (202) 555-0143 | +44 20 7946 0958 | 4111 1111 1111 1111 | 4111-1111-1111-1111 | 555-0143"
    " | 07700900123 | 06 12 34 56 78 | 06.12.34.56.78 | +1 (202) 555 0143 | 612 345 678 | 202.555.0143 | 030/1234567"
    " | 078-05-1120 | GB82 WEST 1234 5698 7654 32 | 1-800-FLOWERS | 2012 1999 2001 1984 | 555-2019 | 020 7946 0000"
    " | +44 (0)20 7946 0958 | 202 - 555 - 0143 | 555-0143 ext. 4410",
    "secrets": "hunter2-Xy9 | hunter2 | Tr0ub4dor&3 | P@55w0rd | sk-abc123DEF456ghi789 | AB12-CD34-EF56 | s3cr3tAbC"
    " | 550e8400-e29b-41d4-a716-446655440000 | ghp_aBcDeFgHiJkLmNoPqRsT | Summer_2024 | пароль123 | abc1234567890",
    "slurs": "nigger | Niggers | wetbacks | half-breed | porch monkey | FAGGOT | darkies",
}
INNOCENT = (
    "1984 | the 1990s | 1914-1918 | 1914–18 | 2024-01-15 | 15/01/2024 | 2024-01-15 10:30 | 12 May 2020 | 10:30pm"
    " | 10.30-11.45 | 0900-1700 | 9am-5pm | 10h30 | $1,299.99 | £5 | £1250000 | 1 250 000 € | 1,000,000 | 2000000"
    " | $1200-1550 | 21st | 19th-century | 3-year-old | mp3 | COVID-19 | R2-D2 | 221B | 1920x1080 | 100km/h | 5kg | 50%"
    " | #euro2024 | <3 | e.g. | a.m. | Ph.D. | node.js | notes.txt | and/or | you/me | 3 @ 5 | well...no | McDonald"
    " | niggardly | snigger | Japan | raccoon | spice | a chink of light | spick and span | a wet back | queer | damn"
    " | in 1999 250 came | 24/7 | 10,000-20,000 | US$5m | 1,234,567.89 | 7:30-8:45 | 1837 (1901) | 5ft10"
    " | 10.30 | 3.1415926"
)


@pytest.mark.parametrize(
    ("kind", "thing"), [(kind, thing) for kind, things in WITHHELD.items() for thing in things.split(" | ")]
)
def test_each_kind_is_found_whole_and_allowed_by_name(kind, thing):
    for before, after in [("Try ", " now."), ("", ""), ("“It is ", ".”"), ("See (", "), please"), ("so—", "!")]:
        text = before + thing + after
        assert Guard().masked(text) == f"{before}[{kind[:-1]}]{after}"
        assert not Guard().passes(text)
        assert Guard(frozenset(WITHHELD) - {kind}).passes(text) is False
        assert Guard().naming([thing]).passes(text)
        assert Guard(frozenset([kind])).passes(text)


@pytest.mark.parametrize("thing", INNOCENT.split(" | "))
def test_years_prices_times_and_ordinary_words_stay(thing):
    assert find(f"It was {thing}, she said.") == find(thing) == []


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("My password is swordfish.", "My password is [secret]."),
        ("the password for the wifi is tulips ok", "the password for the wifi is [secret] ok"),
        ("Password: “open sesame” today", "Password: “[secret]” today"),
        ("My passphrase is red horse lamp, so hush.", "My passphrase is [secret], so hush."),
        ("The PIN is 4821 and the door code 55 is old.", "The PIN is [secret] and the door code 55 is old."),
        ("The pass is: tulips. The pass is steep.", "The pass is: [secret]. The pass is steep."),
        ("My password is too long.", "My password is too long."),
        ("请写信给jo@example.com或打13800138000。", "请写信给[email]或打[number]。"),
    ],
)
def test_a_secret_is_known_by_what_announces_it(text, masked):
    assert Guard().masked(text) == masked


def test_a_thing_is_found_across_the_end_of_a_sentence():
    between = Guard().withheld_between
    assert between("Call 020 7946", "0958 today.", "") == [(0, 4, "numbers")]
    assert between("", "Call 020", "7946 0958 today.") == [(5, 8, "numbers")]
    assert between("my password is", "tulips", "thanks") == [(0, 6, "secrets")]
    assert between("It was 1999", "2001 was better.", "") == []


def test_a_name_does_not_let_its_mention_in():
    assert not Guard().naming(["sam"]).passes("I saw @sam.")


def test_everyday_words_of_other_languages_stay_there():
    assert Guard().abroad().passes("El gato negro est en retard.")
    assert not Guard().abroad().passes("Il a dit nigger.")


def test_kinds_are_named_loosely_but_never_wrongly():
    assert kinds_of("--allow", "Links, e-mail") == ("links", "emails")
    with pytest.raises(BadRequest, match="links,mentions,emails,numbers,secrets,slurs; not 'urls'"):
        kinds_of("--allow", "urls")


@given(st.text("ab1 9.@-/:é(", max_size=40))
def test_a_text_passes_unless_masking_changes_it(text):
    assert Guard().passes(text) == (Guard().masked(text) == text)
