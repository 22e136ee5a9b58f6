"""A load test: `python tests/server/load.py`.

It starts its own server on loopback. Most clients play random games, a move a request, with a
hint now and then; the others ask for hard proofs. It prints each request's answers and times and
the server's memory, and exits with 1 if anything but a stated refusal went wrong.

The clients write HTTP by hand: a client library would use more of the machine than the server.
"""

import argparse
import asyncio
import itertools
import json
import random
import re
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import psutil

GAMES = ["calculation", "short-chain"]
HINT_SHARE = 0.02
# The hard proofs: deals of a game with 64 cards and only two piles, which can take seconds, and
# Calculation decks stacked so that they cannot be won.
CRAMPED = (
    "custom:piles=2,foundations="
    "A23456789TJQK/2468TQA3579JK/369Q258JA47TK/48Q37J26TA59K/5T27Q49A6J3K"
)
STACKED = (Path(__file__).parents[1] / "data" / "stacked.txt").read_text().split()

times = defaultdict(list)
outcomes = defaultdict(Counter)


class Client:
    def __init__(self, streams, deadline):
        self.reader, self.writer = streams
        self.deadline = deadline

    def running(self):
        return time.monotonic() < self.deadline

    async def post(self, path, **request):
        """Give the answer, or None after a refusal."""
        body = json.dumps(request)
        began = time.perf_counter()
        self.writer.write(
            f"POST /v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        answer = await self.reader.readexactly(int(re.search(rb"(?i)length: (\d+)", head)[1]))
        status = int(head.split()[1])
        outcome = {200: "answered", 503: "refused"}.get(status, "errors")
        outcomes[path][outcome] += 1
        times[path if status == 200 else str(status)].append(time.perf_counter() - began)
        return json.loads(answer) if status == 200 else None

    async def play(self, chance, pause):
        while self.running():
            dealt = await self.post("deal", game=chance.choice(GAMES), deal=chance.getrandbits(64))
            position = dealt["position"]
            for _ in range(100):  # transfers can go round for ever
                if not (position["moves"] and self.running()):
                    break
                await asyncio.sleep(chance.uniform(0, 2 * pause))
                if chance.random() < HINT_SHARE:
                    await self.post("hint", position=position["notation"])
                move = chance.choice(position["moves"])["move"]
                played = await self.post("play", position=position["notation"], move=move)
                position = played["position"]

    async def prove(self, chance, _pause):
        while self.running():
            stacked = {"game": "calculation", "cards": chance.choice(STACKED)}
            cramped = {"game": CRAMPED, "deal": chance.getrandbits(32)}
            if await self.post("solve", **chance.choice([stacked, cramped])) is None:
                await asyncio.sleep(1)  # as Retry-After asks


async def watch_memory(server, deadline, every):
    samples = []
    for tick in itertools.count():
        samples.append(f"{tick * every:g} s: {server.memory_info().rss / 2**20:.0f}")
        if time.monotonic() >= deadline:
            return samples
        await asyncio.sleep(every)


async def crowd(port, server, options):
    deadline = time.monotonic() + options.seconds

    async def client(index):
        streams = await asyncio.open_connection("127.0.0.1", port)
        role = Client.prove if index < options.provers else Client.play
        try:
            work = role(Client(streams, deadline), random.Random(index), options.pause)
            await asyncio.wait_for(work, options.seconds + 60)
        finally:
            streams[1].close()

    memory = asyncio.create_task(watch_memory(server, deadline, options.seconds / 10))
    ends = await asyncio.gather(*map(client, range(options.clients)), return_exceptions=True)
    return await memory, [end for end in ends if end is not None]


def report(memory, failures):
    """Print the results, and give the number of errors."""
    print(f"{'':8}{'answered':>9}{'refused':>9}{'errors':>8}{'median ms':>11}{'p99 ms':>9}")
    for name in sorted(times.keys() | outcomes.keys(), key=lambda name: (name.isdigit(), name)):
        taken, counts = sorted(times[name]) or [float("nan")], outcomes.get(name)
        cells = [counts[key] if counts else "" for key in ("answered", "refused", "errors")]
        median, p99 = (1000 * taken[int(share * len(taken))] for share in (0.5, 0.99))
        print(f"{name:8}{cells[0]:>9}{cells[1]:>9}{cells[2]:>8}{median:>11.1f}{p99:>9.1f}")
    print(f"server memory in MiB: {', '.join(memory)}")
    for failure in failures:
        print(f"a client failed: {failure!r}")
    errors = len(failures) + sum(counts["errors"] for counts in outcomes.values())
    print(f"errors: {errors}")
    return errors


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n\n")[1])
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--provers", type=int, default=5, help="clients that ask for hard proofs")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--pause", type=float, default=0.1, help="mean seconds between moves")
    options = parser.parse_args()
    print(", ".join(f"{name} {value:g}" for name, value in vars(options).items()))
    command = [sys.executable, "-m", "sumitaire", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            greeting = server.stderr.readline()
            port = re.search(r"127\.0\.0\.1:(\d+)", greeting)
            if port is None:
                sys.exit(f"the server did not start: {greeting}")
            results = asyncio.run(crowd(int(port[1]), psutil.Process(server.pid), options))
        finally:
            server.kill()
        print(server.stderr.read(), end="", file=sys.stderr)
    sys.exit(1 if report(*results) else 0)


if __name__ == "__main__":
    main()
