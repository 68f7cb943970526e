"""A real `redrising serve` process on a free loopback port."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

# Tests and trials make many tables from one address. A later flag overrides an earlier one.
ROOMY = (
    *("--tables-per-hour", "1000000", "--moves-per-minute", "10000000"),
    *("--connections-per-address", "5000", "--hints-per-minute", "1000"),
)


class Server:
    """`with Server(folder, *flags) as server:`. After `kill`, `start` reuses the port and data."""

    def __init__(self, folder, *flags, env=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.flags = ("--allow-fixed-deals", *ROOMY, *map(str, flags))
        self.env = env or {}
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self):
        return self.process.pid

    def start(self, wait=True):
        command = [sys.executable, "-m", "redrising", "serve", "--lang", "en"]
        command += ["--port", str(self.port), "--data", str(self.data), *self.flags]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("REDRISING_")}
        with (self.folder / "out").open("w") as out, (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=out, stderr=log, env=inherited | self.env
            )
        return self.wait_until_ready() if wait else self

    def wait_until_ready(self, seconds=90):
        deadline = time.monotonic() + seconds
        while not (found := re.search(r"http://\S+:(\d+)\n", self.output())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log()}")
            time.sleep(0.02)
        self.port = int(found[1])
        return self

    def stop(self):
        """Ask it to stop, and give its exit status."""
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def output(self):
        return (self.folder / "out").read_text(encoding="utf-8")

    def log(self):
        return (self.folder / "log").read_text(encoding="utf-8")

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
