"""How long the playground takes to answer, over HTTP.

    python benchmarks/web.py MODEL [--rounds N]

Each round generates four sentences, as the page does, and clicks a word of the first at random. A click that is
refused counts too. The goal on a novel is 100 ms.
"""

import argparse
import contextlib
import json
import statistics
import time
from collections.abc import Sequence
from http.client import HTTPConnection
from random import Random
from typing import Any
from urllib.parse import urlsplit

import markos
from markos.web.app import Playground
from markos.web.server import serving
from markos.web.studio import Studio


def timed_post(address: str, route: str, body: object, milliseconds: list[float]) -> Any:
    start = time.perf_counter()
    with contextlib.closing(HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request("POST", f"/api/{route}", json.dumps(body))
        response = connection.getresponse()
        answer = json.load(response)
    milliseconds.append(1000 * (time.perf_counter() - start))
    if response.status not in (200, 422):
        raise RuntimeError(f"{route} failed: {answer['error']}")
    return answer


def measure(db: str, rounds: int) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {"generate": [], "regrow": []}
    random = Random(0)
    with serving(Playground(Studio(markos.load(db), db))) as address:
        for seed in range(rounds):
            answer = timed_post(address, "generate", {"count": 4, "seed": seed}, times["generate"])
            line = answer["results"][0]["passages"][0]["line"]
            node = random.choice([node for node, word in enumerate(line["words"]) if not word["punctuation"]])
            timed_post(address, "regrow", {"key": line["key"], "node": node, "seed": seed}, times["regrow"])
    return times


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("--rounds", type=int, default=100)
    given = parser.parse_args(arguments)
    print("| request | median, ms | 95th percentile, ms |\n| --- | --- | --- |")
    for name, times in measure(given.model, given.rounds).items():
        print(f"| {name} | {statistics.median(times):.0f} | {statistics.quantiles(times, n=20)[-1]:.0f} |")


if __name__ == "__main__":
    main()
