"""A checker in Kattis's convention: INPUT ANSWER FEEDBACK_DIR/ < output. 42 accepts and 43 rejects."""

import sys
from pathlib import Path
from typing import NoReturn


def reject(reason: str) -> NoReturn:
    Path(sys.argv[3], "teammessage.txt").write_text(reason + "\n")
    sys.exit(43)


count, *ends = Path(sys.argv[1]).read_bytes().split()
order = sys.stdin.buffer.read().split()
if sorted(order) != sorted(b"%d" % task for task in range(1, int(count) + 1)):
    reject("expected each task once")
place = {task: at for at, task in enumerate(order)}
for earlier, later in zip(ends[::2], ends[1::2]):
    if place[earlier] > place[later]:
        reject(f"task {int(earlier)} must come before task {int(later)}")
sys.exit(42)
