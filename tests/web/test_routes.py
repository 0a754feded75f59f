"""Generating and training through the routes."""

import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import markos
from markos.model import DEFAULT_PATH
from markos.text.words import words
from markos.web import training
from markos.web.app import Playground
from markos.web.order import Order, OrderedWishes, avoided


def test_a_seed_is_always_picked(client, model):
    answer = client.post("/api/generate", json={"count": 3}).json
    assert [each["text"] for each in answer["results"]] == model.sentences(3, seed=answer["seed"])
    assert answer["command"].endswith(f"-n 3 --seed {answer['seed']}")


def test_the_command_is_quoted_and_has_only_what_was_set():
    order = Order(seed=0, wishes=OrderedWishes(wild=0.0, question=True, include=["it's", "$HOME"], max_copy="off"))
    expected = """markos gen --seed 0 --question --include 'it'"'"'s' --include '$HOME' --max-copy off"""
    assert order.command([DEFAULT_PATH]) == expected


def test_too_few_sentences_come_with_the_reason(client):
    wishes = {"words": "5", "start": "The miller", "end": "the rope", "max_copy": "off"}
    answer = client.post("/api/generate", json={"count": 20, "seed": 1, "wishes": wishes}).json
    assert 0 < len(answer["results"]) < 20
    assert str(len(answer["results"])) in answer["refusal"]


def test_the_chain_follows_what_it_can(client):
    order = {"count": 3, "seed": 1, "wishes": {"words": "10", "rhyme": "hill", "wild": 0}}
    answer = client.post("/api/chain", json={"order": order, "context": 1}).json
    assert [len(words(each)) for each in answer["sentences"]] == [10, 10, 10]
    assert answer["ignored"] == ["--rhyme"]


def test_requests_at_once_get_what_they_would_alone(playground):
    def command_and_texts(seed):
        order = {"count": 3, "seed": seed, "wishes": {"words": "11", "wild": seed / 10}}
        answer = playground.app.test_client().post("/api/generate", json=order).json
        return answer["command"], [each["text"] for each in answer["results"]]

    with ThreadPoolExecutor(6) as threads:
        together = list(threads.map(command_and_texts, range(6)))
    assert all(texts for _, texts in together)
    assert together == list(map(command_and_texts, range(6)))


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        ("Darcy Elizabeth", ["Darcy", "Elizabeth"]),
        ("ice cream, cat", ["ice cream", "cat"]),
        ('"ice cream" darc*', ["ice cream", "darc*"]),
    ],
)
def test_spaces_part_a_block_list_that_has_no_commas(typed, entries):
    assert avoided(typed) == entries


def test_a_recipe_gives_the_same_version_after_a_restart(client, folder, db):
    text = client.post("/api/generate", json={"seed": 1}).json["results"][0]["text"]
    recipe = {"order": {"seed": 1}, "text": text, "edits": [], "seen": [text]}
    for seed in range(3):
        options = client.post("/api/offer", json={"recipe": recipe, "edit": {"word": 1, "seed": seed}}).json["options"]
        recipe["seen"] += [option["piece"]["text"] for option in options]
        recipe["edits"].append(options[-1]["edit"])
    assert len(set(recipe["seen"])) == len(recipe["seen"])
    explained = client.post("/api/explain", json={"recipe": recipe}).json
    assert explained["steps"][-1]["row"] == recipe["seen"][-1]

    restarted = Playground(folder, db).app.test_client()
    assert restarted.post("/api/explain", json={"recipe": recipe}).json == explained
    assert "has changed" in restarted.post("/api/explain", json={"recipe": recipe | {"text": "Other."}}).json["error"]


def train(playground, name, content):
    playground.app.test_client().post("/api/train", query_string={"name": name}, data=content)
    playground.trainer.wait()
    return playground.trainer.progress


def test_what_is_kept_is_private_and_goes_with_its_model(client, playground, folder, db, marked_up_treebank):
    own_files = {path: path.read_bytes() for path in db.parent.iterdir()}
    model = {"model": train(playground, "new.conllu", marked_up_treebank).model}
    client.post("/api/star", json={"add": ["A star."]})
    client.post("/api/save_draft", query_string=model, json={"id": "1", "text": "A draft."})
    assert {stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.rglob("*"))} == {0o600, 0o700}
    assert b"alert(1)" in client.get("/api/model", query_string=model).data

    assert len(client.post("/api/remove_model", query_string=model).json["models"]) == 1
    assert {path.name for path in folder.rglob("*") if path.is_file()} <= {"favourites.json", "favourites.json.lock"}
    assert client.get("/api/favourites").json["favourites"] == ["A star.", "A draft."]
    assert "has been removed" in client.post("/api/generate", json=model).json["error"]
    assert "file of your own" in client.post("/api/remove_model").json["error"]
    assert {path: path.read_bytes() for path in db.parent.iterdir()} == own_files


def test_a_model_replaces_no_other(client, playground, treebank, marked_up_treebank):
    for content in (treebank, marked_up_treebank, treebank):
        train(playground, "new.conllu", content)
    assert "torn.conllu" in train(playground, "torn.conllu", "1\tBells\t_\tNOUN\tNNS\t_\t7\troot\t_\t_\n\n").error
    names = [each["name"] for each in client.get("/api/state").json["models"]]
    assert names == ["village.conllu", "new.conllu (2)", "new.conllu"]


def test_two_tabs_that_save_one_draft_keep_both(client):
    first = client.post("/api/save_draft", json={"id": "1", "text": "First."}).json
    for text in ("Mine.", "Yours."):
        client.post("/api/save_draft", json={"id": "1", "revision": first["revision"], "text": text})
    assert {each["text"] for each in client.get("/api/drafts").json["drafts"]} == {"Mine.", "Yours."}


def test_favourites_that_cannot_be_read_are_not_written_over(client, folder):
    folder.mkdir()
    (folder / "favourites.json").write_text('["Half a')
    assert "can't be read" in client.post("/api/star", json={"add": ["New."]}).json["error"]
    assert (folder / "favourites.json").read_text() == '["Half a'


def test_one_text_is_learned_at_a_time(client, playground, model, monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(training, "train", lambda text, **how: may_finish.wait() and model)
    assert client.post("/api/train", data="A bell rang.").status_code == 200
    refusal, written = client.post("/api/train", data="A door shut.").json, client.post("/api/generate", json={}).json
    may_finish.set()
    playground.trainer.wait()
    assert "Another text" in refusal["error"]
    assert written["results"]
    assert client.get("/api/state").json["training"]["state"] == "done"


def test_the_parsed_sample_is_the_sample():
    [text] = markos.read(Path(__file__).parents[2] / "sample.txt")
    assert words(" ".join(training.sample_text().paragraphs)) == words(" ".join(text.paragraphs))
