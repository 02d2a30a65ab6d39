"""A real Dask scheduler and workers on 127.0.0.1. Each worker has a cache of its own."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil

_LOOPBACK_ONLY = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        time.sleep(0.1)
    return value


class LoopbackCluster:
    def __init__(self, folder, *options):
        """`options` go to the scheduler and to every worker."""
        self.folder, self._options = folder, options
        self.processes = {}

    def _start(self, name, *args, env=None):
        home = self.folder / name
        (home / "tmp").mkdir(parents=True, exist_ok=True)
        own = {"BANRYE_CACHE": str(home / "cache"), "TMPDIR": str(home / "tmp")}
        with (home / "log").open("wb") as log:
            self.processes[name] = subprocess.Popen(
                [sys.executable, "-m", "dask", *map(str, (*args, *_LOOPBACK_ONLY, *self._options))],
                cwd=home,
                env=os.environ | own | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start_worker(self, name, *options, env=None):
        self._start(name, "worker", self.address, "--name", name, "--nthreads=1", *options, env=env)

    def await_workers(self, *names):
        for log in (self.folder / name / "log" for name in names):
            wait_until(lambda log=log: b"Registered to" in log.read_bytes())

    def descendants(self, name):
        return psutil.Process(self.processes[name].pid).children(recursive=True)

    def kill(self, name):
        """As kill -9 does: it gets no chance to clear up, and its children get no signal."""
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    def __enter__(self):
        card = self.folder / "scheduler.json"

        def address():
            with suppress(OSError, ValueError):
                return json.loads(card.read_text())["address"]

        self._start("scheduler", "scheduler", "--port=0", "--scheduler-file", card)
        try:
            self.address = wait_until(address)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for name in reversed(list(self.processes)):
            self.kill(name)
