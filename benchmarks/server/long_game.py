"""What abandoned reloads of a very long game's last page cost the server, and another person.

It uses only HTTP, so it also measures another release: run it with that release's Python.
"""

import argparse
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil

from tests.server.process import Server

# Three cards that do nothing when deployed, so that they can go round for ever.
START = {
    "players": [{"hand": ["judge"]}, {"hand": ["justice"]}],
    "locations": {"jupiter": ["martyr"]},
}
_PATIENCE_SECONDS = 0.3  # of somebody who keeps reloading
_IDLE_SHARE = 0.1  # of one core


def play(http: httpx.Client, answers: int) -> str:
    """Only the Fleet grows, which takes 60 answers, until Helium is let in to end the game."""
    body = {"seats": [{"kind": "here"}] * 2, "deal": {"position": START}}
    table = http.post("/api/v1/tables", json=body).json()
    path, given = f"/api/v1/tables/{table['id']}", 0
    while table["status"] != "over":
        decision = table["view"]["decision"]
        if decision is None:
            table = http.get(path, params={"since": 2**30}).json()
            continue
        places = ("luna", "mars" if given > max(answers, 60) else "jupiter")
        option = (
            places[decision["seat"]] if decision["kind"] == "deploy" else decision["options"][0]
        )
        reply = http.post(f"{path}/moves", json={"version": table["version"], "option": option})
        table, given = reply.raise_for_status().json(), given + 1
    print(f"answers: {given}")
    return str(table["id"])


def usage(server: Server) -> tuple[float, float]:
    """Processor seconds and megabytes, of the server with its workers."""
    main = psutil.Process(server.pid)
    processes = [main, *main.children(recursive=True)]
    seconds = sum(sum(process.cpu_times()[:2]) for process in processes)
    return seconds, sum(process.memory_info().rss for process in processes) / 1e6


def measure(server: Server, path: str, reloads: int) -> None:
    def reload() -> None:
        with httpx.Client(base_url=server.url, trust_env=False) as http:
            for _ in range(reloads):
                with suppress(httpx.TimeoutException):
                    http.get(path, timeout=_PATIENCE_SECONDS)

    start_cpu, start_memory = usage(server)
    cpu, memory, longest = start_cpu, start_memory, 0.0
    other = httpx.Client(base_url=server.url, trust_env=False, timeout=120)
    with ThreadPoolExecutor(1) as thread, other:
        reloading = thread.submit(reload)
        while True:
            began, cpu_before = time.perf_counter(), cpu
            for _ in range(10):
                asked = time.perf_counter()
                other.get("/api/v1/tables").raise_for_status()
                longest = max(longest, time.perf_counter() - asked)
                time.sleep(0.3)
            cpu, now = usage(server)
            memory = max(memory, now)
            if reloading.done() and cpu - cpu_before < _IDLE_SHARE * (time.perf_counter() - began):
                break
        other.get(path).raise_for_status()
    print(f"processor: {cpu - start_cpu:.1f} s")
    print(f"memory: {start_memory:.0f} MB before, {memory:.0f} MB at most")
    print(f"another person's list of games: {longest:.2f} s at worst")


def main(answers: int, reloads: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Server(folder) as server, httpx.Client(base_url=server.url, trust_env=False) as http:
            table_id = play(http, answers)
        with Server(folder) as server:
            measure(server, f"/t/{table_id}/end", reloads)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=9640)
    parser.add_argument("--reloads", type=int, default=10)
    main(**vars(parser.parse_args()))
