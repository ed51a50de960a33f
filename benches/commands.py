"""Times cotejo's commands, and prints each one's median time and peak memory.

    commands.py COTEJO [solve] [profiles] [check] [grade] [large] [stress]

Grading is timed beside a shell script that builds, runs and diffs one submission on each core.
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import workloads
from harness import CORES, ROOT, Cotejo
from workloads import write

STATEMENT_SIZES: dict[str, int] = {"orders": 100_000, "events": 1_000_000, "streets": 1_000_000}

SCRIPT: str = """cd "$1"; out=$(mktemp -d)
if [ -f orders.cpp ]; then g++ -O2 -std=c++17 orders.cpp -o "$out/a" && run="$out/a"
else javac -d "$out" orders.java && run="java -cp $out Orders"; fi
for given in ../../cases/orders/*.in; do $run < "$given" > "$out/printed" && cmp "$out/printed" "${given%in}out" || exit 255; done"""


def measure(cotejo: Cotejo, label: str, command: str, rounds: int = 5, before: str = ":") -> float:
    """Runs a shell command in which `cotejo` is the binary under test. The peak is that of the grader alone."""
    environment = {**cotejo.environment, "PATH": f"{cotejo.binary.parent}:{cotejo.environment['PATH']}"}
    times: list[float] = []
    peak = 0
    for _ in range(rounds + 1):
        subprocess.run(before, shell=True, check=True, cwd=cotejo.work)
        started = time.perf_counter()
        process = subprocess.Popen(command, shell=True, cwd=cotejo.work, env=environment, stdout=subprocess.DEVNULL)
        # The first round is not timed: it warms the page cache, and watches the memory.
        while not times and process.poll() is None:
            peak = max(peak, high_water(process.pid))
            time.sleep(0.0005 if time.perf_counter() - started < 1 else 0.02)
        if process.wait() not in (0, 1):
            sys.exit(f"{label}: exit status {process.returncode}")
        times.append(time.perf_counter() - started)
    median = statistics.median(times[1:])
    print(f"{label:58} {median * 1000:10.1f} ms {peak / 1024:8.0f} MiB", flush=True)
    return median


def high_water(pid: int) -> int:
    """The peak resident KiB of the first cotejo at or below `pid`."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        if status.startswith("Name:\tcotejo"):
            return int(status.split("VmHWM:")[1].split()[0])
        return max(map(high_water, map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())), default=0)
    except (OSError, IndexError):
        return 0


def solve(cotejo: Cotejo) -> None:
    measure(cotejo, "start-up", "cotejo --version", 50)
    for kind, usual in STATEMENT_SIZES.items():
        for size in (usual, usual * 10):
            measure(cotejo, f"gen {kind}, {size}", f"cotejo gen {kind} --size {size} > input", 1)
            mebibytes = (cotejo.work / "input").stat().st_size >> 20
            measure(cotejo, f"solve {kind}, {size}, {mebibytes} MiB", f"cotejo solve {kind} input")
            if size == usual:
                measure(cotejo, "  from a pipe", f"cat input | cotejo solve {kind}")
                write(cotejo.work / "input", (cotejo.work / "input").read_bytes().replace(b"\n", b"\r\n"))
                measure(cotejo, "  from a CRLF file", f"cotejo solve {kind} input")


def profiles(cotejo: Cotejo) -> None:
    listing = subprocess.check_output([cotejo.binary, "gen", "--help"], text=True)
    for kind, size in STATEMENT_SIZES.items():
        for profile in re.findall(r"--profile (\S+)", listing.split(f"\n{kind}: ")[1].split("\n\n")[0]):
            measure(cotejo, f"gen {kind} {profile}", f"cotejo gen {kind} --size {size} --profile {profile} > input", 1)
            measure(cotejo, f"  solved, {(cotejo.work / 'input').stat().st_size >> 20} MiB", f"cotejo solve {kind} input", 3)


def check(cotejo: Cotejo) -> None:
    measure(cotejo, "check, the project's corpus", f"cotejo check '{ROOT}/cases'")
    for count in (10_000, 100_000):
        workloads.small_cases(cotejo.work / f"small-{count}", count)
        measure(cotejo, f"check, {count} small cases", f"cotejo check small-{count}", 3)
    for count in (200_000, 2_000_000):
        write(cotejo.work / "events/1.in", "1\n" + "mouse 0 191211090000 1 1\n" * count)
        write(cotejo.work / "events/1.out", "".join(f"({line},0)\n" for line in range(count)))
        measure(cotejo, f"check, a mismatch of {count} lines", "cotejo check events")


def grade(cotejo: Cotejo) -> None:
    classes: list[tuple[str, int, Callable[[int], str], tuple[int, ...]]] = [
        ("cpp", 40, workloads.cpp, workloads.COURSE_SIZES),
        ("java", 10, workloads.java, workloads.COURSE_SIZES),
        ("cpp", 4, workloads.cpp, (20,) * 1000),
    ]
    for extension, teams, source, sizes in classes:
        for folder in ("cases", "class"):
            shutil.rmtree(cotejo.work / folder, ignore_errors=True)
        workloads.pairs(cotejo.binary, cotejo.work / "cases/orders", sizes)
        for team in range(teams):
            write(cotejo.work / f"class/team-{team}/orders.{extension}", source(team))
        command = "cotejo grade class --json results.json"
        ours = measure(cotejo, f"grade, {teams} {extension} by {len(sizes)} cases", command, 3, "rm -rf cache")
        submissions = json.loads((cotejo.work / "results.json").read_text())["submissions"]
        floor = sum(case["cpu_ms"] for each in submissions for case in each["problems"][0]["cases"]) / CORES
        measure(cotejo, "  again, with nothing changed", command)
        write(cotejo.work / "peer.sh", SCRIPT)
        theirs = measure(cotejo, "  the shell script", f"ls -d class/* | xargs -P{CORES} -n1 bash peer.sh", 3)
        print(f"  {theirs / ours:.2f} times the script's speed; the programs' own CPU time is {floor:.0f} ms a core")

    for problem in range(1, 11):
        workloads.pairs(cotejo.binary, cotejo.work / f"tests/ejercicio{problem}", workloads.COURSE_SIZES[:-1])
    for team in range(10):
        workloads.team_zip(cotejo.work / f"zips/team-{team}.zip", team, 10)
    command = "cotejo grade zips --cases tests"
    measure(cotejo, "grade, 10 zips by 10 problems by 6 cases", command, 1, "rm -rf cache")
    shutil.copytree(cotejo.cache, cotejo.work / "before")
    workloads.team_zip(cotejo.work / "zips/team-0.zip", 0, 10, changed=True)
    measure(cotejo, "  after one team changes one exercise", command, 3, "rm -rf cache; cp -a before cache")


def large(cotejo: Cotejo) -> None:
    workloads.pairs(cotejo.binary, cotejo.work / "cases/orders", (20,) * 100)
    for team in range(500):
        # Half are wrong on every case, each in a way of its own.
        noise = f"struct Noise {{ Noise() {{ std::cout << {team}; std::cerr << {team}; }} }} noise;\n" * (team % 2)
        write(cotejo.work / f"class/team-{team}/orders.cpp", workloads.cpp(team) + noise)
    command = "cotejo grade class --json results.json"
    measure(cotejo, "grade, 500 cpp by 100 cases", command, 1, "rm -rf cache")
    measure(cotejo, "  again, with nothing changed", command, 3)
    for report in ("json", "csv", "junit", "markdown", "html"):
        measure(cotejo, f"  report --{report}", f"cotejo report results.json --{report} out-{report}", 3)


def stress(cotejo: Cotejo) -> None:
    for name in ("orders-heap-cpp", "orders-dict-python", "orders-tree-java"):
        problems = cotejo.results("stress", workloads.CORRECT / name)["submissions"][0]["problems"]
        search = next(problem["search"] for problem in problems if "search" in problem)
        print(f"{'stress, ' + name:58} {search['inputs'] / search['seconds']:10.0f} inputs a second")
        measure(cotejo, f"scale, {name}", f"cotejo scale '{workloads.CORRECT / name}'", 1)


def main() -> None:
    parts = {part.__name__: part for part in (solve, profiles, check, grade, large, stress)}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(parts):
        sys.exit(__doc__)
    for name in sys.argv[2:] or parts:
        with tempfile.TemporaryDirectory() as work:
            parts[name](Cotejo(Path(sys.argv[1]), Path(work)))


if __name__ == "__main__":
    main()
