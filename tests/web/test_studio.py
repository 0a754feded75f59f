"""Generating and training through the routes."""

import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

from markos.model import DEFAULT_PATH
from markos.text.words import words
from markos.web import training
from markos.web.order import Order, OrderedWishes


def test_a_seed_is_always_picked(client, model):
    answer = client.post("/api/generate", json={"count": 3}).json
    assert [each["text"] for each in answer["results"]] == model.sentences(3, seed=answer["seed"])
    assert answer["command"].endswith(f"-n 3 --seed {answer['seed']}")


def test_the_command_is_quoted_and_has_only_what_was_set():
    order = Order(seed=0, wishes=OrderedWishes(wild=0.0, question=True, include=["it's", "$HOME"], max_copy="off"))
    expected = """markos gen --seed 0 --question --include 'it'"'"'s' --include '$HOME' --max-copy off"""
    assert order.command(DEFAULT_PATH) == expected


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


def test_training_and_downloading_change_no_file(client, playground, db, marked_up_treebank, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    saved = {path: path.read_bytes() for path in db.parent.iterdir()}
    old = client.post("/api/generate", json={}).json["results"][0]["passages"][0]["line"]
    client.post("/api/train?name=new.conllu", data=marked_up_treebank)
    playground.trainer.wait()

    assert b"alert(1)" in client.get("/api/model").data
    assert {path: path.read_bytes() for path in db.parent.iterdir()} == saved
    assert not list(tmp_path.iterdir())
    assert "earlier model" in client.post("/api/regrow", json={"key": old["key"], "node": 0}).json["error"]


def test_failed_training_keeps_the_model(client, playground):
    client.post("/api/train?name=torn.conllu", data="1\tBells\t_\tNOUN\tNNS\t_\t7\troot\t_\t_\n\n")
    playground.trainer.wait()
    state = client.get("/api/state").json
    assert "torn.conllu" in state["training"]["error"]
    assert state["model"]["sources"] == ["village.conllu"]


def test_one_text_is_learned_at_a_time(client, playground, model, monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(training, "train", lambda text, progress: may_finish.wait(30) and model)
    assert client.post("/api/train", data="A bell rang.").status_code == 200
    assert "Another text" in client.post("/api/train", data="A door shut.").json["error"]
    assert client.post("/api/generate", json={}).json["results"]
    may_finish.set()
    playground.trainer.wait()
    assert client.get("/api/state").json["training"]["state"] == "done"
