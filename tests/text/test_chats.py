"""WhatsApp, Discord, Telegram, Messenger and IRC, and the choice of a speaker."""

import contextlib
import json
import random

import pytest

from markos.errors import BadInput, BadRequest
from markos.text.platforms import logs
from markos.text.reading import read

OWL, KETTLE, PLUMS = "An owl sat on our aerial.", "The kettle has started to sing.", "We picked plums: all six."
SAID = [OWL, KETTLE, PLUMS]
SECRET = "My locker code is my birthday."
STAMPS = [
    "14/03/2024, 21:05 - ",
    "3/14/24, 9:05\u202fPM - ",
    "14/3/24 9:05 p.\xa0m. - ",
    "14.03.24, 21:05 - ",
    "14.03.24 um 21:05 - ",
    "14.03.24, 9:05 abends - ",
    "14/03/2024 à 21:05 - ",
    "14/03/24 21:05 da noite - ",
    "14-03-2024 21:05 - ",
    "2024-03-14, 21 h 05 - ",
    "14.3.2024 klo 21.05 - ",
    "14. 03. 2024 21:05 - ",
    "2024. 3. 14. 오후 9:05 - ",
    "2024/3/14 下午9:05 - ",
    "١٤\u200f/٣\u200f/٢٠٢٤، ٩:٠٥ م - ",
    "14.03.24 г., 21:05 - ",
    "Mar 14, 2015, 9:05 PM - ",
    "9:05pm, 14 Mar - ",
    "[14/03/2024, 21:05:10] ",
    "[3/14/24, 9:05:10\u202fPM] ",
    "\u200e[14.03.24 21.05.10] ",
    "[2024/03/14 21:05:10] ",
    "[21:05, 14/03/2024] ",
    "[14/03, 21:05] ",
    "14/03/2015 21:05:10: ",
    "3/14/15, 9:05:10 PM: ",
    "2024-03-14 21:05 ",
]


def chat(*entries, stamp=STAMPS[0]):
    return "".join(f"{stamp}{entry}\n" for entry in entries)


CHAT = chat(f"Wren: {OWL}", f"Finch: {KETTLE}", f"Wren: {PLUMS}")


@pytest.mark.parametrize("stamp", STAMPS)
def test_whatsapp_in_any_locale(text_of, stamp):
    text = text_of(chat(f"Wren: {OWL}", f"Finch: {KETTLE}", f"Wren: {PLUMS}", stamp=stamp))
    assert (text.paragraphs, text.report.speakers) == (SAID, {"Wren": 2, "Finch": 1})


@pytest.mark.parametrize(
    "sender",
    [
        "Aunt Wren from the choir",
        "\u202a+44 7700 900123\u202c",
        "~\u202fWren 🌿",
        "Dr. A. Wren (work)",
        'Wren "Jenny" Hedge',
        "the man who came about the gutters last spring",
        "Work",
        "鷦鷯",
    ],
)
def test_no_message_is_lost_for_its_senders_name(text_of, sender):
    assert text_of(chat(f"{sender}: {OWL}", f"Finch: {KETTLE}", f"{sender}: {PLUMS}")).paragraphs == SAID
    assert text_of(chat(f"Finch: {OWL}", f"{sender}: {KETTLE}", f"Finch: {PLUMS}")).paragraphs == SAID


@pytest.mark.parametrize(
    "entry",
    [
        "Messages and calls are end-to-end encrypted. Nobody else can read them.",
        "Hedge: \u200eNachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt. Niemand sonst kann sie lesen.",
        'Wren changed the subject from "Birds" to "Plan: B"',
        "Finch a ajouté Tit",
        "Du wurdest hinzugefügt",
        "Tit left",
        "Wren changed the group description to: birds",
        "Hedge: \u200eFinch heeft Tit toegevoegd",
        "Finch: <Без медиафайлов>",
        "Finch: \u200e<Anhang: 00000012-PHOTO.jpg>",
        "Finch: \u200ekuva jätetty pois",
        "Finch: plan.pdf • \u200e3 pages \u200edocument omitted",
        "Finch: image absente",
        "Finch: PTT-20240314-WA0001.opus (archivo adjunto)",
        "Finch: Plan B.pdf (file attached)\nPlan B.pdf",
        "Finch: Standort: https://maps.example.org/?q=1,2",
        "Finch: Ce message a été supprimé",
        "Finch: POLL:\nTea?\nOPTION: yes (2 votes)",
        "Finch: \u200ePOLL:\nTea?\n\u200eOPTION: yes (2 votes)",
        "Finch: Missed voice call",
        "Finch: null",
        "Finch:",
        "Meta AI: I can help with that.",
    ],
)
def test_whatsapps_own_words_go(text_of, entry):
    text = text_of(chat(entry) + CHAT)
    assert text.paragraphs == SAID
    assert (text.report.kept, sum(text.report.left_out.values())) == (3, 1)


@pytest.mark.parametrize(
    ("message", "paragraphs"),
    [
        (f"IMG-20240314-WA0001.jpg (file attached)\n{OWL}", [OWL]),
        (f"{OWL} \u200eimage omitted", [OWL]),
        (f"{OWL} \u200e<attached: 0012-PHOTO.jpg>", [OWL]),
        (f"{OWL} <This message was edited>", [OWL]),
        ("@\u2068Tit Mouse\u2069 An *owl* sat _on_ our ~aerial~.", [OWL]),
        (f"see you at 9:05\nbring plums\n\nNote: {OWL}", ["see you at 9:05", "bring plums", f"Note: {OWL}"]),
        *((each, [each]) for each in ["<3 <3 :>", "that scene was omitted", "I left", "try e.org (my own site)"]),
    ],
)
def test_a_persons_words_stay(text_of, message, paragraphs):
    assert text_of(CHAT + chat(f"Finch: {message}")).paragraphs == SAID + paragraphs


@pytest.mark.parametrize(
    "stamp", ["14/03/2024, 21:05 - ", "[14.03.24 21:05] ", "2024-03-14 21:05 ", "[21:05] ", "14 March: "]
)
@pytest.mark.parametrize(
    "entries",
    [
        [OWL, KETTLE, PLUMS],
        [f"Weather: {OWL}", f"Dream: {KETTLE}", f"Weather: {PLUMS}"],
        [f"Mum said this: {OWL}", KETTLE, f"I keep thinking: {PLUMS}", "The group met at noon."],
        [f"Garden: {OWL}", f"Garden: {KETTLE}", f"Garden: {PLUMS}", "Nothing happened."],
        [f"Wren: {OWL}", f"Finch: {KETTLE}", "Nothing happened.", "I read WhatsApp all day.", "Mum left"],
    ],
)
def test_a_diary_loses_nothing(text_of, stamp, entries):
    kept = " ".join(text_of(chat(*entries, stamp=stamp)).paragraphs)
    assert [entry for entry in entries if entry not in kept] == []


def test_a_speaker_settles_that_it_is_a_chat(text_of):
    unsure = chat(f"Wren: {OWL}", "It rained.", "It stopped.")
    assert "--speaker" in str(text_of(unsure).report)
    assert text_of(unsure, speaker="Wren").paragraphs == [OWL]


def test_prose_settles_that_it_is_not(text_of):
    assert text_of(CHAT, prose=True).paragraphs == [" ".join(CHAT.split())]


@pytest.mark.parametrize("name", ["_chat.txt", "WhatsApp-Chat mit Wren.txt"])
def test_a_whatsapp_zip_gives_no_attachments(text_of, zip_of, name):
    files = {name: CHAT, "Finch.vcf": SECRET, "will.txt": SECRET, "a.jpg": b"\xff\xd8", "__MACOSX/._chat.txt": b"\0"}
    assert text_of(zip_of(files), "chat.zip").paragraphs == text_of(zip_of(files), "stdin").paragraphs == SAID


@pytest.mark.parametrize(
    ("said", "event"),
    [
        ("21:05 < {}> {}", "21:05 -!- tit [t@example.org] has joined #owls"),
        ("[21:05:10] <@{}> {}", "[21:05:10] *** Quits: tit (Ping timeout: 240 seconds)"),
        ("2024-03-14 21:05:10\t+{}\t{}", "2024-03-14 21:05:10\t-->\ttit has joined #owls"),
        ("Mar 14 21:05:10 <{}>\t\x0304{}\x03", "**** BEGIN LOGGING AT Thu Mar 14 21:05:10 2024"),
        ("<{}> {}", "* finch waves"),
        ("[2024-03-14T21:05:10.000Z] <{}> {}", "[2024-03-14T21:05:10.000Z] <ChanServ> Welcome to #owls."),
    ],
)
def test_irc(text_of, said, event):
    lines = [event, said.format("wren", OWL), said.format("finch|away", f"wren: {KETTLE}"), said.format("wren", PLUMS)]
    text = text_of("\n".join(lines), "owls.log")
    assert (text.paragraphs, text.report.speakers) == (SAID, {"wren": 2, "finch|away": 1})


def discord(content, name="wren", kind="Default", **more):
    return {"type": kind, "content": content, "author": {"name": name, "nickname": name.title(), "isBot": False}} | more


DISCORD_TEXT = f"""{"=" * 62}
Guild: Hedge
Channel: owls
{"=" * 62}

[14-Mar-24 09:05 PM] wren#0042
{OWL}

{{Embed}}
{SECRET}

[14-Mar-24 09:06 PM] finch#0001 (pinned)
> {SECRET}
{KETTLE}

[14-Mar-24 09:06 PM] finch#0001
Pinned a message.

[14-Mar-24 09:07 PM] wren#0042
{PLUMS}

{"=" * 62}
Exported 4 message(s)
{"=" * 62}
"""


def telegram(text, sender="Wren", **more):
    return {"type": "message", "date": "2024-03-14T21:05:10", "from": sender, "text": text} | more


TELEGRAM = [
    {"type": "service", "date": "2024-03-14T21:05:10", "actor": "Wren", "text": SECRET},
    telegram([{"type": "blockquote", "text": SECRET}, "An ", {"type": "italic", "text": "owl"}, OWL[6:]]),
    telegram(SECRET, forwarded_from=None),
    telegram(SECRET, via_bot="@gif"),
    telegram(KETTLE, "Finch", photo="photos/a.jpg"),
    telegram("", contact_information={"first_name": SECRET}),
    telegram(PLUMS),
]
TELEGRAM_ACCOUNT = {
    "about": SECRET,
    "contacts": {"list": [{"first_name": SECRET}]},
    "chats": {
        "list": [
            {"type": "saved_messages", "messages": [telegram(SECRET)]},
            {"type": "personal_chat", "messages": [telegram(SECRET, "Telegram", from_id="user777000")]},
            {"type": "bot_chat", "name": "Weather", "messages": [telegram(SECRET, "Weather")]},
            {"type": "private_group", "messages": TELEGRAM},
        ]
    },
}
TELEGRAM_PAGE = f"""<html><title>Exported Data</title>
<div class="message service"><div class="body">14 March</div></div>
<div class="message default"><div class="body">
<div class="from_name">Wren </div><div class="text">{OWL}</div></div></div>
<div class="message default"><div class="body"><div class="from_name">Finch</div><div class="forwarded body">
<div class="from_name">Tit</div><div class="text">{SECRET}</div></div></div></div>
<div class="message default joined"><div class="body"><div class="text">{KETTLE}</div></div></div>
<div class="message default"><div class="body">
<div class="from_name">Wren</div><div class="text">{PLUMS}</div></div></div>"""


def messenger(content, sender="Wren", **more):
    return {"sender_name": sender, "timestamp_ms": 1, "content": content.encode().decode("latin-1")} | more


MESSENGER = [
    messenger(OWL),
    messenger("Finch reacted 😮 to your message "),
    messenger("Liked a message"),
    messenger("You sent a photo."),
    messenger("Finch Hedge set the nickname for Wren to Jenny."),
    messenger("Finch called you.", call_duration=60),
    messenger(SECRET, is_unsent=True),
    {"sender_name": "Finch", "timestamp_ms": 1, "photos": [{"uri": "a.jpg"}]},
    messenger(KETTLE, "Finch"),
    messenger(PLUMS),
]
EXPORTS = {
    "discord.json": {
        "messages": [
            discord(f"@Tit Mouse {OWL}", mentions=[{"name": "tit", "nickname": "Tit Mouse"}]),
            discord("The **kettle** has ||started|| to __sing__. <:tea:12> :tea::tea:", "finch", "Reply"),
            discord(SECRET, kind="ThreadCreated"),
            discord(f"```py\n{SECRET}\n```", "finch"),
            discord(f"<@!12> {PLUMS}\n>>> {SECRET}\n{SECRET}"),
        ]
    },
    "discord-api.json": [
        {"type": 0, "content": text, "author": {"username": name, "discriminator": "0", "bot": name == "tit"}}
        for name, text in [("wren", OWL), ("tit", SECRET), ("finch", KETTLE), ("wren", PLUMS)]
    ],
    "discord.csv": "AuthorID,Author,Date,Content,Attachments,Reactions\n"
    f"1,wren,2024,{OWL},,\n2,finch,2024,Joined the server.,,\n2,finch,2024,{KETTLE},a.png,\n1,wren,2024,{PLUMS},,",
    "discord-old.csv": f"Author;Date;Content;Attachments\nwren#0042;2018;{OWL};\nfinch#0001;2018;{KETTLE};\n"
    f"MEE6#4876;2018;{SECRET};\nwren#0042;2018;{PLUMS};",
    "discord.txt": DISCORD_TEXT,
    "result.json": {"type": "private_group", "messages": TELEGRAM},
    "account.json": TELEGRAM_ACCOUNT,
    "messages.html": TELEGRAM_PAGE,
    "message_1.json": {"participants": [{"name": "Wren"}], "messages": MESSENGER},
    "encrypted.json": {
        "messages": [
            {"senderName": name, "timestamp": 1, "type": "text", "text": text}
            for name, text in [("Wren", OWL), ("Finch", KETTLE), ("Wren", PLUMS)]
        ]
    },
    "whatsapp.txt": CHAT,
    "lines.csv": f"Character,Line\nWren,{OWL}\nFinch Hedge,{KETTLE}\nWren,{PLUMS}",
    "lines.jsonl": "\n".join(
        f'{{"speaker": "{name}", "said": "{text}"}}' for name, text in [("Wren", OWL), ("Tit", KETTLE), ("Wren", PLUMS)]
    ),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_each_export_gives_its_messages_and_speakers(text_of, name):
    text = text_of(EXPORTS[name], name)
    assert text.paragraphs == SAID
    assert next(iter(text.report.speakers)).lower().startswith("wren")
    assert text_of(EXPORTS[name], name, speaker="WREN").paragraphs == [OWL, PLUMS]


@pytest.mark.parametrize("export", [CHAT, DISCORD_TEXT, f"9:05 <wren> {OWL}\n9:06 <tit> {KETTLE}\n9:07 <wren> {PLUMS}"])
def test_a_log_may_be_saved_untidily_or_be_long(text_of, export, monkeypatch):
    coloured = "\n".join(f"\x1b[1m{line}\x1b[0m" if line else "" for line in export.split("\n"))
    for variant in (export.replace("\n", " \r\n"), export.replace(" ", "\xa0"), coloured, export.encode("utf-16")):
        assert text_of(variant).paragraphs == SAID
    monkeypatch.setattr(logs, "_PAGE_CHARACTERS", 10)
    assert text_of(export).paragraphs == SAID


def test_a_story_may_open_with_a_chat(text_of):
    assert text_of(f"{SECRET}\n\n{CHAT}").paragraphs == [SECRET, *SAID]


def test_messengers_spelling_is_mended(text_of):
    written = ["Zoë’s café 😂", "I sent a photo.", "we named the group Owls", "Mum sent a parcel."]
    export = {"messages": [*map(messenger, written), messenger("") | {"content": "déjà vu"}]}
    assert text_of(export, "message_1.json").paragraphs == [*written, "déjà vu"]


def test_a_facebook_archive_gives_its_chats(read_archive):
    files = {
        "your_facebook_activity/messages/inbox/finch_1/message_1.json": {"messages": MESSENGER},
        "your_facebook_activity/messages/inbox/finch_1/files/will.txt": SECRET,
        "your_facebook_activity/messages/message_requests/spam_2/message_1.json": {"messages": [messenger(SECRET)]},
        "personal_information/no-data.txt": SECRET,
    }
    assert read_archive(files) == SAID


def test_a_telegram_folder_gives_its_chats(read_archive):
    assert read_archive({"result.json": TELEGRAM_ACCOUNT, "files/will.txt": SECRET}) == SAID


def test_discords_package_gives_no_direct_messages(read_archive):
    files = {
        "README.txt": SECRET,
        "Messages/c1/channel.json": {"type": "GUILD_TEXT", "guild": {"name": "Hedge"}},
        "Messages/c1/messages.json": [{"ID": 1, "Timestamp": "2024", "Contents": OWL}],
        "Messages/c2/channel.json": {"type": "DM", "recipients": ["1", "2"]},
        "Messages/c2/messages.json": [{"ID": 2, "Timestamp": "2024", "Contents": SECRET}],
        "Messages/c3/channel.json": {"type": 3},
        "Messages/c3/messages.csv": f"ID,Timestamp,Contents,Attachments\n3,2020,{SECRET},",
    }
    assert read_archive(files) == [OWL]


def test_a_page_that_cannot_be_read_well_is_refused(text_of):
    with pytest.raises(BadInput, match="Export it again as JSON"):
        text_of(f'<span class="chatlog__author">wren</span><div>{OWL}</div>', "owls.html")


def test_the_report_says_who_speaks_most(text_of):
    assert str(text_of(CHAT + chat("Finch: <Media omitted>")).report) == (
        "WhatsApp chat, 3 messages kept. Left out 1: attachments (1). "
        "Who speaks most: Wren (2), Finch (1). Pick with --speaker."
    )


def test_an_unknown_speaker_lists_those_there_are(text_of):
    with pytest.raises(BadInput, match=r"no speaker 'Tit'.*Wren \(2\), Finch \(1\)") as refusal:
        text_of(CHAT, speaker=["Wren", "Tit"])
    assert refusal.value.speakers == ["Wren", "Finch"]
    with pytest.raises(BadInput, match="doesn't say who speaks"):
        text_of(OWL, speaker="Wren")
    with pytest.raises(BadRequest, match="A speaker is a name"):
        text_of(CHAT, speaker=3)


def test_a_phone_number_is_matched_by_its_digits(text_of):
    assert text_of(CHAT.replace("Finch", "\u202a+44 7700 900123\u202c"), speaker="+447700900123").paragraphs == [KETTLE]


def test_speakers_may_be_in_different_files(tmp_path):
    (tmp_path / "a.txt").write_text(CHAT)
    (tmp_path / "b.txt").write_text(CHAT.replace("Finch", "Tit").replace("kettle", "pan"))
    (tmp_path / "c.txt").write_text(CHAT.replace("Finch", "Rook"))
    (tmp_path / "novel.txt").write_text(SECRET)
    found = [text.paragraphs for text in read(tmp_path, speaker=["Finch", "Tit"])]
    assert found == [[KETTLE], ["The pan has started to sing."]]


def spoiled(value, chance):
    """`value`, with a few of its parts of the wrong type."""
    if chance.random() < 0.05:
        return chance.choice([None, 7, True, "", "\0", [], {}, [[None]], {"text": 1}])
    if isinstance(value, dict):
        return {key: spoiled(each, chance) for key, each in value.items()}
    return [spoiled(each, chance) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("name", [name for name in EXPORTS if name.endswith(".json")])
def test_a_spoiled_export_gives_clean_text_or_an_error(text_of, name):
    chance, read_well = random.Random(0), 0
    for _ in range(60):
        with contextlib.suppress(BadInput):
            text = text_of(json.dumps(spoiled(EXPORTS[name], chance)), name)
            assert all(each and each.isprintable() for each in text.paragraphs)
            read_well += 1
    assert read_well > 30
