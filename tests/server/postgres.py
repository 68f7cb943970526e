"""A real PostgreSQL of the tests' own, in a temporary folder, on a free loopback port."""

import itertools
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def _binaries():
    if found := shutil.which("pg_ctl"):
        return Path(found).parent
    installed = list(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    assert installed, "These tests need PostgreSQL's server programs (initdb and pg_ctl)."
    return max(installed, key=lambda path: float(path.parts[-3])).parent


class Postgres:
    """`with Postgres() as postgres: url = postgres.new_database()`."""

    def __enter__(self):
        self._names = (f"games{number}" for number in itertools.count())
        self.folder = Path(tempfile.mkdtemp(prefix="redrising-postgres-"))
        self._user = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run("initdb", "-U", "redrising", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "-w", "-l", str(self.folder / "log"), "-o", options)

    def stop(self, mode="fast"):
        """`immediate` is a crash."""
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    def url(self, name="postgres"):
        return f"postgresql://redrising@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = next(self._names)
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [_binaries() / program, *arguments, "-D", self.folder / "data"]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=False, **self._user
        )
        assert done.returncode == 0, done.stdout + done.stderr
