"""Grades a mixed class again and again, and kills the grader at random moments. The verdicts must never change.

    soak.py COTEJO [--teams N] [--rounds N] [--kills N]
"""

import argparse
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from pathlib import Path

from harness import CORES, Cotejo, Json, busy_cores
from workloads import write

C: str = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint team = TEAM;\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); BODY }\n"
SUM: str = 'printf("%ld\\n", a + b);'
JAVA: str = "class Sum { static int team = TEAM; public static void main(String[] x) { var in = new java.util.Scanner(System.in); BODY } }"

# Each kind of program: its extension, its source, and how many of it there are in every 100 teams.
PROGRAMS: list[tuple[str, str, int]] = [
    ("c", C.replace("BODY", SUM), 30),
    ("c", C.replace("BODY", 'printf("%d\\n", (int) (a + b));'), 10),
    ("c", C.replace("BODY", SUM + " fflush(stdout); abort();"), 5),
    ("c", C.replace("BODY", "if (a == 1) for (;;);" + SUM), 2),
    ("c", C.replace("BODY", "if (a == 1) pause();" + SUM), 1),
    ("c", C.replace("BODY", "for (;;) *(volatile char *) malloc(4096) = 1;"), 2),
    ("c", C.replace("BODY", 'for (;;) puts("a line that never ends");'), 2),
    ("c", C.replace("BODY", "this is not C"), 4),
    ("cpp", "#include <iostream>\nint team = TEAM;\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b; }", 10),
    ("cpp", "#include <iostream>\nint team = TEAM;\nint main() { std::cout << INT_MAX; }", 2),
    ("py", "# TEAM\nprint(sum(map(int, input().split())))", 14),
    ("py", "# TEAM\nprint(' ' + str(sum(map(int, input().split()))))", 4),
    ("py", "# TEAM\ndef f(): f()\nf()", 3),
    ("java", JAVA.replace("BODY", "System.out.println(in.nextLong() + in.nextLong());"), 3),
    ("java", JAVA.replace("BODY", "System.out.println(in.nextInt() + in.nextInt());"), 2),
    ("rs", "fn main() { let t = std::io::read_to_string(std::io::stdin()).unwrap(); let _ = TEAM;\n"
     'println!("{}", t.split_whitespace().map(|n| n.parse::<i64>().unwrap()).sum::<i64>()); }', 2),
    ("txt", "TEAM forgot the program", 2),
    ("cut", "TEAM" * 1000, 2),
]


def write_course(work: Path, teams: int) -> None:
    write(work / "cotejo.toml", '[defaults]\ntime = "1s"\nmemory = "128MiB"\noutput = "4MiB"\n')
    for number, (a, b) in enumerate([(1, 2), (-5, 5), (3_000_000_000, 7)]):
        write(work / f"cases/sum/{number}.in", f"{a} {b}\n")
        write(work / f"cases/sum/{number}.out", f"{a + b}\n")
    mix = [(extension, source) for extension, source, count in PROGRAMS for _ in range(count)]
    random.Random(1).shuffle(mix)
    (work / "class").mkdir()
    for team in range(teams):
        (extension, source), path = mix[team % len(mix)], work / f"class/team-{team}.zip"
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(f"entrega/sum.{extension}", source.replace("TEAM", str(team)))
        if extension == "cut":
            write(path, path.read_bytes()[:500])


def verdicts(results: Json) -> list[tuple[str, float | None, list[str]]]:
    return [
        (each["name"], each["score"], [case["verdict"] for case in each["problems"][0]["cases"]])
        for each in results["submissions"]
    ]


def survivors(cotejo: Cotejo) -> list[str]:
    """The processes that work in this run's folders: a launcher in its working folder, a program in its scratch."""
    found: list[str] = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if str((process / "cwd").readlink()).startswith(str(cotejo.work)):
                found.append(process.name)
        except OSError:
            continue
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cotejo", type=Path)
    parser.add_argument("--teams", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--kills", type=int, default=20)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        cotejo = Cotejo(arguments.cotejo, Path(work))
        write_course(cotejo.work, arguments.teams)
        started = time.perf_counter()
        first = verdicts(cotejo.results("grade", "class"))
        seconds = time.perf_counter() - started
        print(f"round 1, {seconds:.0f} s:", dict(Counter(verdict for *_, cases in first for verdict in cases)), flush=True)

        def compare(what: str) -> None:
            again = verdicts(cotejo.results("grade", "class"))
            left = survivors(cotejo) + [path.name for path in cotejo.temporary.iterdir()]
            if again != first or left:
                sys.exit(f"{what}: left {left}; changed {[pair for pair in zip(first, again) if pair[0] != pair[1]]}")
            print(f"{what}: the same verdicts, and nothing left", flush=True)

        for number in range(2, arguments.rounds + 1):
            shutil.rmtree(cotejo.cache)
            with busy_cores(0 if number % 2 else CORES):
                compare(f"round {number}" + ("" if number % 2 else ", cores busy"))
        moments = random.Random(2)
        for number in range(1, arguments.kills + 1):
            while True:
                shutil.rmtree(cotejo.cache, ignore_errors=True)
                grader, moment = cotejo.start("grade", "class"), moments.uniform(0, seconds)
                try:
                    grader.wait(moment)
                except subprocess.TimeoutExpired:
                    break
                # It finished first, so the machine is quicker now than in the first round.
                seconds = moment * 0.8
            grader.send_signal(signal.SIGKILL if number % 4 else signal.SIGINT)
            grader.wait()
            compare(f"kill {number}")


if __name__ == "__main__":
    main()
