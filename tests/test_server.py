"""The HTTP API, on a real server on loopback."""

import http.client
import json
import select
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import serving

from motjuste import Document

ARTIST = "He is a [great] artist."
JSON = {"Content-Type": "application/json"}


def call(port, path, body=None, headers=JSON, method=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    payload = json.dumps(body) if isinstance(body, dict | list) else body
    try:
        connection.request(method or ("GET" if body is None else "POST"), path, payload, headers)
        response = connection.getresponse()
        return response.status, json.loads(response.read()), response.headers
    finally:
        connection.close()


def test_each_route_gives_what_the_library_does(server, fluent):
    _, suggested, _ = call(
        server.port, "/v1/suggest", {"id": 7, "text": ARTIST, "n": 3, "formal": True}
    )
    assert suggested == {"id": 7, **fluent.suggest(ARTIST, 3, formal=True).to_dict()}
    record = {"text": "🎉 a big win", "start": 4, "end": 7, "candidates": ["purple", "huge"]}
    _, ranked, _ = call(server.port, "/v1/rank", record)
    assert ranked == record | fluent.rank("🎉 a [big] win", record["candidates"]).to_dict()
    _, varied, _ = call(server.port, "/v1/augment", {"text": "She bought a big car.", "seed": 4})
    expected = next(fluent.augment(["She bought a big car."], seed=4))
    assert [own["text"] for own in varied["variants"]] == [own.text for own in expected]


def test_a_review_is_the_librarys_and_the_pages_old_route_still_answers(server, fluent):
    text = "🎉 We *utilize* `utilize`."
    _, answer, _ = call(server.port, "/v1/review", {"id": 7, "text": text, "format": "markdown"})
    (finding,) = fluent.review(Document.from_text(text, "markdown"))
    assert answer == {"id": 7, "text": text, "findings": [finding.to_dict()]}
    assert call(server.port, "/page/repeats", {"text": "storm storms"})[1] == [[0, 5], [6, 12]]


def test_health_and_the_schema(server):
    assert call(server.port, "/health")[1]["languages"] == ["en", "it"]
    paths = call(server.port, "/openapi.json")[1]["paths"]
    assert set(paths) == {"/health", "/v1/suggest", "/v1/rank", "/v1/augment", "/v1/review"}


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("suggest", {"text": "no target"}, "no target"),
        ("suggest", {"text": ""}, "empty"),
        ("suggest", {}, "text"),
        ("suggest", {"text": 5}, "text"),
        ("suggest", {"text": ARTIST, "n": 0}, "n:"),
        ("suggest", {"text": ARTIST, "n": True}, "n:"),
        ("suggest", {"text": ARTIST, "start": 5}, "span"),
        ("suggest", {"text": ARTIST, "start": -1, "end": 10**30}, "not within"),
        ("suggest", {"text": ARTIST, "lang": "../en"}, "languages en"),
        ("suggest", {"text": ARTIST, "index": "other.index"}, "when the server starts"),
        ("suggest", {"text": ARTIST, "model": "other"}, "when the server starts"),
        ("suggest", {"text": ARTIST, "id": float("nan")}, "NaN"),
        ("suggest", {"text": "[a] " * 250_001}, "1,000,000"),
        ("suggest", [ARTIST], "one JSON object"),
        ("suggest", "{broken", "one JSON object"),
        ("suggest", b"\xff\xfe\x00", "body"),
        pytest.param("suggest", "[" * 100_000, "body", id="deep"),
        ("rank", {"text": ARTIST, "candidates": []}, "candidates"),
        ("rank", {"text": ARTIST, "candidates": [" "]}, "1 to 500"),
        ("rank", {"text": ARTIST, "candidates": ["a"] * 5001}, "5000"),
        ("review", {"text": "a", "checks": ["spelling"]}, "checks"),
        ("review", {"text": "a", "format": "word"}, "format"),
        ("augment", {}, "text"),
        ("augment", {"text": None}, "string"),
        ("augment", {"text": "a " * 10_001}, "20000"),
        ("augment", {"text": "a big car", "protect": [[5, 99]]}, "not within"),
        ("augment", {"text": "a big car", "protect": [[1]]}, "two whole numbers"),
        ("augment", {"tokens": ["a", "car"], "ner_tags": ["O"]}, "one tag for each"),
        ("augment", {"tokens": None}, "list of strings"),
        ("nothing", {}, "Not Found"),
    ],
)
def test_bad_input_gets_a_reason_and_never_a_500(server, path, body, reason):
    status, answer, _ = call(server.port, f"/v1/{path}", body)
    assert 400 <= status < 500
    assert reason in answer["error"]


def test_a_large_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as link:
        link.sendall(
            b"POST /v1/suggest HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n"
        )
        assert link.recv(12) == b"HTTP/1.1 413"


def test_a_large_body_in_chunks_is_refused_too(server):
    assert call(server.port, "/v1/suggest", iter([b" " * 1_000_000] * 8 + [b"{}"]))[0] == 413


def test_only_a_local_host_is_served_and_no_cors_by_default(server):
    assert call(server.port, "/health", headers={"Host": "rebound.example"})[0] == 400
    status, _, headers = call(
        server.port, "/health", headers={"Host": "localhost:1", "Origin": "http://a.example"}
    )
    assert (status, headers["Access-Control-Allow-Origin"]) == (200, None)
    assert (
        call(
            server.port, "/v1/suggest", json.dumps({"text": ARTIST}), {"Content-Type": "text/plain"}
        )[0]
        == 400
    )


def test_users_text_is_never_logged(server):
    for body in ({"text": "a [secretive] plan"}, {"text": "secretive"}, "secretive{"):
        call(server.port, "/v1/suggest?text=secretive", body)
    assert "secretive" not in server.log.read_text()


def test_overload_gets_503_while_health_answers_and_cors_is_on_request(tmp_path, fluent):
    slow = {"text": ARTIST, "candidates": [f"word {n}" for n in range(300)]}
    with (
        serving(tmp_path, "--queue", "2", "--allow-origin", "http://a.example") as own,
        ThreadPoolExecutor(8) as pool,
    ):
        pending = [pool.submit(call, own.port, "/v1/rank", slow) for _ in range(8)]
        status, _, headers = call(own.port, "/health", headers={"Origin": "http://a.example"})
        assert (status, headers["Access-Control-Allow-Origin"]) == (200, "http://a.example")
        assert {future.result()[0] for future in pending} == {200, 503}
        assert call(own.port, "/v1/suggest", {"text": ARTIST})[0] == 200


def test_a_port_in_use_gets_a_message(cli, server):
    run = cli("serve", "--port", server.port)
    assert run.status == 1
    assert "--port" in run.err


def abandon(port, count):
    """Start long jobs, and give their connections."""
    text = " ".join(f"Team {n} bought a big house near the quiet river." for n in range(390))
    links = [http.client.HTTPConnection("127.0.0.1", port) for _ in range(count)]
    for link in links:
        link.request("POST", "/v1/augment", json.dumps({"text": text, "n": 100, "rate": 1}), JSON)
    return links


def test_long_jobs_starve_nobody_and_end_with_their_clients(tmp_path, fluent):
    """Each long job would take minutes, and then a short one's turn would not come in time."""
    with serving(tmp_path) as running:
        links = abandon(running.port, 8)
        assert call(running.port, "/v1/suggest", {"text": ARTIST})[0] == 200
        assert not select.select([link.sock for link in links], [], [], 0)[0]
        for link in links:
            link.close()
        assert call(running.port, "/v1/augment", {"text": "a big car"})[0] == 200
        assert running.log.read_text() == ""


def test_ctrl_c_does_not_wait_for_a_long_job(tmp_path, fluent):
    with serving(tmp_path) as running:
        (link,) = abandon(running.port, 1)
        call(running.port, "/v1/suggest", {"text": ARTIST})
        running.process.send_signal(signal.SIGINT)
        assert link.getresponse().status == 503
        assert running.process.wait(60) == 130
        assert "Traceback" not in running.log.read_text()
