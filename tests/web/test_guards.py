"""What the server refuses."""

import pytest

from markos.web.app import MAX_UPLOAD_BYTES, Playground


@pytest.mark.parametrize("host", ["localhost", "localhost:8642", "127.0.0.1:9000"])
def test_its_own_page_is_answered(client, host):
    assert client.post("/api/generate", json={}, headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "127.0.0.1.other.example:8642"])
@pytest.mark.parametrize("path", ["/", "/api/model", "/static/main.js"])
def test_another_host_is_refused(client, host, path):
    assert client.get(path, headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["http://other.example", "http://localhost:3000", "null"])
@pytest.mark.parametrize("route", ["generate", "offer", "train", "sample", "remove_model", "star", "save_draft"])
def test_another_origin_is_refused(client, origin, route):
    assert client.post(f"/api/{route}", json={}, headers={"Origin": origin}).status_code == 403


def test_another_site_may_link_to_the_page_but_not_to_the_model(client):
    headers = {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/", headers=headers, buffered=True).status_code == 200
    for route in ("model", "favourites", "drafts"):
        assert client.get(f"/api/{route}", headers=headers).status_code == 403


@pytest.mark.parametrize("path", ["/", "/api/state", "/missing"])
def test_every_answer_forbids_foreign_and_inline_code(client, path):
    headers = client.get(path, buffered=True).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


def test_large_bodies_are_refused(client):
    upload = client.post("/api/train", data=b"a" * (MAX_UPLOAD_BYTES + 1))
    assert upload.status_code == 413
    assert "markos train" in upload.json["error"]
    assert client.post("/api/generate", json={"wishes": {"avoid": ["rope"] * 20_000}}).status_code == 413
    assert client.post("/api/train", data=b"A bell rang.", headers={"Transfer-Encoding": "chunked"}).status_code == 411


def test_no_path_in_a_request_is_read_or_written(client, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("5\n")
    for order in [{"form": str(private)}, {"history": str(private)}, {"wishes": {"avoid_file": str(private)}}]:
        assert client.post("/api/generate", json=order).status_code == 400
    assert "is empty" in client.post("/api/train", query_string={"name": str(private)}).json["error"]
    for outside in ("../../private", str(private)):
        assert client.get("/api/model", query_string={"model": outside}).status_code == 422
        assert client.post("/api/remove_model", query_string={"model": outside}).status_code == 422
        assert client.post("/api/delete_draft", query_string={"id": outside}).status_code == 400
        assert client.post("/api/save_draft", json={"id": outside, "text": ""}).status_code == 400
    assert client.get("/static/../app.py").status_code == 404
    assert private.read_text() == "5\n"


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b'{"form": "\xff"}',
        b'{"count": 21}',
        b'{"seed": "seven"}',
        b'{"wishes": {"wild": 2}}',
        b'{"wishes": {"max_chars": 0}}',
        b'{"wishes": {"include": [""]}}',
        b'{"form": "haiku", "wishes": {"wild": 0.5}}',
        b'{"form": "haiku", "wishes": {"words": "9"}}',
    ],
)
def test_a_senseless_order_gets_a_message(client, body):
    answer = client.post("/api/generate", data=body)
    assert answer.status_code == 400
    assert answer.json["error"]
    assert "$.wishes" not in answer.json["error"]


@pytest.mark.parametrize("click", [{}, {"word": -1}, {"word": 99}, {"word": 0, "pins": [99]}, {"word": 0, "line": 1}])
def test_a_click_outside_the_sentence_gets_a_message(client, click):
    recipe = {"order": {"seed": 1}, "text": client.post("/api/generate", json={"seed": 1}).json["results"][0]["text"]}
    assert client.post("/api/offer", json={"recipe": recipe, "edit": click}).status_code == 400


def test_with_no_model_it_asks_for_a_text(folder):
    assert "Paste or drop" in Playground(folder).app.test_client().post("/api/generate", json={}).json["error"]
