"""Sixteen clients against a server of our own on loopback: statuses, answers, latency, memory."""

import argparse
import http.client
import json
import random
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles
from typing import Any

from memory import megabytes

from motjuste import Suggester
from motjuste.suggesting import answers

SENTENCES = Path(__file__).parent / "prose" / "sentences.jsonl"
Case = tuple[str, dict[str, Any], Any]  # route, record, the library's own answer


def make_cases() -> list[Case]:
    """Mostly suggestions, with some ranking and augmenting."""
    tool, cases = Suggester.load(), []
    for number, line in enumerate(SENTENCES.read_text().splitlines()[::4]):
        text = json.loads(line)["text"]
        route, record = {
            0: ("rank", {"text": text, "candidates": ["good", "make", "thing"]}),
            1: ("augment", {"text": re.sub(r"[][]", "", text)}),
        }.get(number % 10, ("suggest", {"text": text}))
        cases.append((route, record, getattr(answers, f"{route}_record")(tool, record, {})))
    return cases


def client(port: int, cases: list[Case], seed: int, until: float) -> list[tuple[str, float]]:
    """Each request's outcome and seconds."""
    rng, seen = random.Random(seed), []
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    while (began := time.monotonic()) < until:
        route, record, expected = rng.choice(cases)
        connection.request(
            "POST", f"/v1/{route}", json.dumps(record), {"Content-Type": "application/json"}
        )
        response = connection.getresponse()
        wrong = json.loads(response.read()) != expected and response.status == 200
        seen.append(("wrong" if wrong else str(response.status), time.monotonic() - began))
    return seen


def main() -> None:
    """Print the figures as JSON."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    cases, command = make_cases(), [sys.executable, "-m", "motjuste", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.findall(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[0])
            until, memory = time.monotonic() + options.seconds, []
            with ThreadPoolExecutor(options.clients) as pool:
                running = [
                    pool.submit(client, port, cases, n, until) for n in range(options.clients)
                ]
                for _ in range(6):
                    time.sleep(options.seconds / 6)
                    memory.append(round(megabytes(server.pid)))
            outcomes, seconds = zip(
                *(own for future in running for own in future.result()), strict=True
            )
        finally:
            server.kill()
    cuts = quantiles(seconds, n=20)
    latency = {"p50 ms": round(1000 * cuts[9]), "p95 ms": round(1000 * cuts[18])}
    print(json.dumps({"outcomes": Counter(outcomes), **latency, "MB over time": memory}))


if __name__ == "__main__":
    main()
