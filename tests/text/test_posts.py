"""Twitter, Mastodon and Reddit: only what the user wrote in public."""

import json
import random

import pytest

from markos.errors import BadInput
from markos.text.reading import read

OWL, KETTLE, SECRET = "An owl sat on our aerial.", "The kettle has started to sing.", "My locker code is my birthday."
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"
FOLLOWERS = "https://example.org/users/wren/followers"


def script(name, records):
    return f"window.YTD.{name}.part0 = {json.dumps(records, indent=2)}"


def tweets(*texts, name="tweets"):
    return script(name, [{"tweet": {"id_str": str(at), "full_text": text}} for at, text in enumerate(texts)])


def toot(content, to=(PUBLIC,), cc=(), **more):
    audience = {"to": to if isinstance(to, str) else list(to), "cc": list(cc)}
    return {"type": "Create", **audience, "object": {"type": "Note", "content": content, **audience, **more}}


def outbox(*activities):
    return {"@context": "https://www.w3.org/ns/activitystreams", "orderedItems": list(activities)}


DIRECT = script("direct_messages", [{"dmConversation": {"messages": [{"messageCreate": {"text": SECRET}}]}}])
OLD_TWEETS = [{"id_str": "1", "text": OWL}, {"id_str": "2", "text": SECRET, "retweeted_status": {"id": 3}}]
OLD_TABLE = f'"tweet_id","timestamp","text","retweeted_status_id"\n"1","2013","{OWL}",""\n"2","2013","{SECRET}","3"\n'
COMMENTS = f"id,permalink,date,ip,subreddit,gildings,link,parent,body,media\na,/r/x,2020,,owls,0,,,{OWL},\n"
REDDIT_MAIL = f"id,permalink,thread_id,date,ip,from,to,subject,body\nb,/m/b,t,2020,,wren,finch,hi,{SECRET}\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("tweets.js", tweets(OWL, f"RT @finch: {SECRET}")),
        ("tweets.js", tweets(OWL) + ";\n"),
        ("tweets.js", ("\ufeff" + tweets(OWL)).replace("\n", "\r\n")),
        ("tweets.js", tweets(OWL).encode("utf-16")),
        ("stdin", tweets(OWL)),
        ("tweets.txt", tweets(OWL)),
        ("tweet.js", script("tweet", [{"id_str": "1", "full_text": OWL}])),
        ("2013_01.js", "Grailbird.data.tweets_2013_01 = \n " + json.dumps(OLD_TWEETS)),
        ("tweets.csv", OLD_TABLE),
        ("tweets.jsonl", "\n".join(map(json.dumps, OLD_TWEETS))),
        ("tweets.js", tweets(f"@finch @tit {OWL} https://t.co/a1 https://t.co/b2", "https://t.co/c3", "@finch")),
        ("tweets.js", tweets(f"{OWL} RT @finch: {SECRET}")),
        ("tweets.js", tweets(OWL + "\ud83d")),
    ],
)
def test_each_layout_of_tweets(text_of, name, content):
    assert text_of(content, name).paragraphs == [OWL]


def test_a_tweet_keeps_its_own_words(text_of):
    written = ["I told @finch: 3 &lt; 4 &amp; *so* on", "ART @ noon\nBring A Chair", "Chapter 4"]
    assert text_of(tweets(*written), "tweets.js").paragraphs == [
        "I told @finch: 3 < 4 & *so* on",
        "ART @ noon",
        "Bring A Chair",
        "Chapter 4",
    ]


def test_only_the_last_edit_of_a_tweet_is_read(text_of):
    edits = {"initial": {"editTweetIds": ["1", "2"]}}
    versions = [{"id_str": "1", "full_text": SECRET, "edit_info": edits}, {"id_str": "2", "full_text": OWL}]
    assert text_of(script("tweets", [{"tweet": each} for each in versions]), "tweets.js").paragraphs == [OWL]


@pytest.mark.parametrize("folder", ["data/", ""])
def test_a_twitter_archive_gives_its_public_posts(read_archive, folder):
    long_post = " ".join([KETTLE] * 12)
    notes = [{"noteTweet": {"core": {"text": text}}} for text in (long_post, SECRET * 12)]
    files = {
        "tweets.js": tweets(SECRET, OWL),
        "tweets-part1.js": script("tweets", [{"tweet": {"full_text": f"@tit {long_post[:270]}… https://t.co/a"}}]),
        "note-tweet.js": script("note_tweet", notes),
        "twitter-circle-tweet.js": tweets(SECRET, name="twitter_circle_tweet"),
        "deleted-tweets.js": tweets(SECRET, name="deleted_tweets"),
        "direct-messages.js": DIRECT,
        "like.js": script("like", [{"like": {"fullText": SECRET}}]),
        "README.txt": SECRET,
        "direct_messages_media/note.txt": SECRET,
    }
    files = {folder + path: content for path, content in files.items()} | {"Your archive.html": f"<p>{SECRET}"}
    assert sorted(read_archive(files)) == [OWL, long_post]


def test_an_old_twitter_archive_is_read_once(read_archive):
    month = "Grailbird.data.tweets_2013_01 = " + json.dumps(OLD_TWEETS)
    assert read_archive({"data/js/tweets/2013_01.js": month, "tweets.csv": OLD_TABLE, "README.txt": SECRET}) == [OWL]


def test_a_protected_accounts_posts_must_be_named(tmp_path):
    history = [{"protectedHistory": {"protectedAt": "2023-01-01T00:00:00Z", "action": "Protect"}}]
    (tmp_path / "tweets.js").write_text(tweets(OWL))
    (tmp_path / "protected-history.js").write_text(script("protected_history", history))
    with pytest.raises(BadInput, match=r"not public \(1\)"):
        read(tmp_path)
    assert read(tmp_path / "tweets.js")[0].paragraphs == [OWL]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("data/direct-messages.js", DIRECT),
        ("messages.csv", REDDIT_MAIL),
        ("renamed.js", DIRECT),
        ("a.csv", REDDIT_MAIL),
    ],
)
def test_private_messages_are_read_only_if_named(read_archive, text_of, name, content):
    with pytest.raises(BadInput):
        read_archive({name: content}, column="body")
    assert text_of(content, name).paragraphs == [SECRET]


HIDDEN = [
    toot(SECRET, to=[FOLLOWERS]),
    toot(SECRET, to=["https://example.org/users/finch"]),
    toot(SECRET, to=[]),
    toot(SECRET, to=["https://example.org/#Public"]),
    toot(SECRET, directMessage=True),
    toot(SECRET, to=[FOLLOWERS]) | {"to": [PUBLIC]},
    {"type": "Create", "object": {"type": "Note", "content": SECRET}},
    {"type": "Announce", "to": [PUBLIC], "object": toot(SECRET)["object"]},
]


@pytest.mark.parametrize("column", [None, "content", "object.content", "orderedItems.object.content"])
@pytest.mark.parametrize("shown", [toot(OWL), toot(OWL, to=[FOLLOWERS], cc=[PUBLIC]), toot(OWL, to="as:Public")])
def test_only_public_toots_are_read(text_of, shown, column):
    for content in (outbox(*HIDDEN, shown), [*HIDDEN, shown], "\n".join(map(json.dumps, [*HIDDEN, shown]))):
        text = text_of(content, "outbox.json", column=column)
        assert text.paragraphs == [OWL]
        assert text.report.left_out == {"not public": 7, "reposts and forwards": 1}


def test_another_column_is_taken_from_public_toots_alone(text_of):
    posts = outbox(toot("", summary=OWL), toot("", to=[FOLLOWERS], summary=SECRET))
    assert text_of(posts, "outbox.json", column="summary").paragraphs == [OWL]


def test_a_toots_html_becomes_text(text_of):
    link = '<a href="https://e.org/a"><span class="invisible">https://</span>e.org/a</a>'
    html = (
        f'<p class="quote-inline">RE: {link}</p><blockquote><p>{SECRET}</p></blockquote>'
        f'<p>I <em>like</em> <a class="hashtag">#<span>owls</span></a> &lt;3 :blobcat:<br />{KETTLE} {link}</p>'
    )
    assert text_of(outbox(toot(html)), "outbox.json").paragraphs == ["I like #owls <3", KETTLE]


def test_a_mastodon_archive_gives_its_outbox(read_archive):
    files = {"outbox.json": outbox(toot(OWL), *HIDDEN), "actor.json": {"type": "Person", "summary": SECRET}}
    assert read_archive(files | {"following.csv": f"note\n{SECRET}", "media_attachments/a.txt": SECRET}) == [OWL]


@pytest.mark.parametrize("more", [{"reblog": None}, {}], ids=["statuses of the API", "another service"])
@pytest.mark.parametrize("hidden", ["private", "direct", "followers", "specified"])
def test_a_field_for_visibility_is_obeyed(text_of, hidden, more):
    posts = [{"content": OWL, "visibility": "public", **more}, {"content": SECRET, "visibility": hidden, **more}]
    table = f"content,visibility\n{OWL},public\n{SECRET},{hidden}"
    for name, content in [("a.json", posts), ("a.json", {"statuses": posts}), ("a.csv", table)]:
        assert text_of(content, name, column="content").paragraphs == [OWL]


def test_an_outbox_is_known_whatever_it_opens_with(text_of):
    posts = outbox(*[{"type": "Move"}] * 100, *HIDDEN, toot(OWL)) | {"type": "OrderedCollection"}
    assert text_of(posts, "a.json", column="content").paragraphs == [OWL]


def test_no_shuffle_of_an_outbox_leaks(text_of):
    chance = random.Random(0)
    for _ in range(30):
        posts = [toot(OWL), *chance.choices([*HIDDEN, None, {}, {"type": "Like"}], k=chance.randrange(120))]
        chance.shuffle(posts)
        assert text_of(outbox(*posts), "outbox.json", column="content").paragraphs == [OWL]


@pytest.mark.parametrize(
    ("body", "paragraphs"),
    [
        (f"&gt;{SECRET}\nstill theirs\n\n{OWL}", [OWL]),
        (f"# Heading\n\n{OWL}\n\n    code()\n\n```\nmore()\n```\n\n&amp;#x200B;", [OWL]),
        ("An ***owl*** sat _on_ [our](https://e.org/a_(b)) >!aerial!<\\.", [OWL]),
        ("* the first\n* ^(the) ~~second~~", ["the first", "the second"]),
        ("2 * 3 * 4 is snake_case_name in x^2", ["2 * 3 * 4 is snake_case_name in x^2"]),
        ("![gif](giphy|abc)\n\nAn owl sat\non our aerial.", [OWL]),
    ],
)
def test_reddits_markdown_becomes_text(text_of, body, paragraphs):
    assert text_of([{"subreddit": "owls", "body": body}], "a.json").paragraphs == paragraphs


def test_a_reddit_listing(text_of):
    children = [
        {"subreddit": "owls", "author": "wren", "title": OWL, "selftext": "[removed]"},
        {"subreddit": "owls", "author": "AutoModerator", "body": SECRET},
        {"subreddit": None, "author": "finch", "dest": "wren", "subject": "hi", "body": SECRET},
    ]
    listing = {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": each} for each in children]}}
    assert text_of(listing, "a.json").paragraphs == [OWL]


def test_a_reddit_archive_gives_posts_and_comments(read_archive):
    files = {
        "comments.csv": COMMENTS + "b,/r/x,2020,,owls,0,,,[deleted],\n",
        "posts.csv": f"id,permalink,date,ip,subreddit,gildings,title,url,body\nc,/r/x,2020,,tea,0,{KETTLE},,\n",
        "messages.csv": REDDIT_MAIL,
        "chat_history.csv": f"message_id,username,message,channel_url,subreddit\n1,wren,{SECRET},u,\n",
        "drafts.csv": f"id,title,body,subreddit\n1,,{SECRET},owls\n",
        "friends.csv": f"username,note\nfinch,{SECRET}\n",
    }
    assert read_archive(files) == read_archive(files, column="body") == [OWL, KETTLE]


def test_an_unknown_services_mail_and_contacts_are_skipped(read_archive):
    files = {"a.txt": OWL, "messages.csv": f"FROM,TO,CONTENT\nA,B,{SECRET}", "Contacts.csv": f"note\n{SECRET}"}
    assert read_archive(files | {"dms/finch.txt": SECRET}) == [OWL]


def test_a_folder_of_ones_own_keeps_its_other_files(tmp_path):
    (tmp_path / "a.txt").write_text(KETTLE)
    (tmp_path / "comments.csv").write_text(f"comment\n{KETTLE}")
    (tmp_path / "tweets.js").write_text(tweets(OWL))
    (tmp_path / "result.json").write_text('{"messages": [{"type": "message", "date": "", "from": "", "text": "Hi."}]}')
    (tmp_path / "tsconfig.json").write_text("{ // not valid\n}")
    assert [text.paragraphs for text in read(tmp_path)] == [["Hi."], [KETTLE], [KETTLE], [OWL]]


@pytest.mark.parametrize("name", ["a.txt", "a.json", "a.js", "stdin"])
@pytest.mark.parametrize("opening", ["", "var posts = "])
def test_unknown_json_is_never_prose(text_of, name, opening):
    with pytest.raises(BadInput, match="--column") as refusal:
        text_of(opening + json.dumps([{"one": OWL, "two": KETTLE}]), name)
    assert refusal.value.columns == ["one", "two"]
    with pytest.raises(BadInput, match="not valid JSON"):
        text_of(opening + json.dumps([{"one": OWL}])[:-3], name)


@pytest.mark.parametrize("content", ["{}", "[1, 2]", {"name": "Hedge", "type": "personal chat", "messages": []}])
def test_json_with_no_messages_gives_no_text(text_of, content):
    with pytest.raises(BadInput, match=r"has no text|is an empty one"):
        text_of(content)
