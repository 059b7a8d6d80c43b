"""`ludo-widgets serve` as a process of its own, on loopback. The browser tests and the benchmark use this too."""

import json
import re
import subprocess
import sys

from tests.online import seeded

#: One token each and a die of large faces: a game is over in a few moves.
SPRINT = {"tokens": 1, "die": [19, 20], "entry_rolls": [19, 20], "finish": "any"}


def unpacked(text):
    head, *parts = text.split("\0")
    message = json.loads(head)
    return message | {"parts": dict(zip(message["parts"], parts, strict=True))} if "parts" in message else message


class ServerProcess:
    def __init__(self, folder):
        self.data, self.log, self.port = folder / "rooms.sqlite", folder / "server.log", 0
        self.start()

    def start(self):
        """On the same port as before, if there was one."""
        command = [sys.executable, seeded.__file__, "serve", "--port", str(self.port), "--data", str(self.data)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, f"The server did not start:\n{self.log.read_text()}"
        self.url, self.port = found[0], int(found[1])

    def kill(self):
        self.process.kill()
        self.process.wait(60)
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
