"""What the benchmark scripts share: running cotejo, and keeping the cores busy."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT: Path = Path(__file__).resolve().parent.parent
CORES: int = os.cpu_count() or 1

Json = dict[str, Any]


class Cotejo:
    """One binary, with its own working folder, cache and temporary folder."""

    def __init__(self, binary: Path, work: Path) -> None:
        self.binary: Path = binary.resolve()
        self.work: Path = work
        self.cache: Path = work / "cache"
        self.temporary: Path = work / "tmp"
        self.temporary.mkdir(exist_ok=True)
        self.environment: dict[str, str] = {
            **os.environ,
            "COTEJO_CACHE_DIR": str(self.cache),
            "TMPDIR": str(self.temporary),
        }

    def start(self, *arguments: str | Path) -> subprocess.Popen[bytes]:
        command = [self.binary, *arguments]
        return subprocess.Popen(command, cwd=self.work, env=self.environment, stdout=subprocess.DEVNULL)

    def results(self, *arguments: str | Path) -> Json:
        """Runs a command, and returns its results. Trouble ends the script."""
        if self.start(*arguments, "--json", "results.json").wait() not in (0, 1):
            sys.exit(f"cotejo {arguments[0]} ran into trouble")
        return json.loads((self.work / "results.json").read_text())


@contextmanager
def busy_cores(count: int) -> Iterator[None]:
    """Keeps `count` other processes computing and walking over memory."""
    spin = "b = bytearray(1 << 26)\nwhile True: b.count(1); sum(range(100000))"
    hogs = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(count)]
    try:
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
