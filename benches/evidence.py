"""Measures how well stress, scale and cases/ tell the programs in tests/programs apart.

    evidence.py COTEJO [stress] [described] [scale] [cases] [--repeats N] [--only TEXT]

Exits 1 on a fault that was missed, a false alarm or a wrong call.
"""

import argparse
import statistics
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

from harness import CORES, ROOT, Cotejo, Json, busy_cores

PROGRAMS: Path = ROOT / "tests/programs"


def write_programs(folder: Path, only: str) -> dict[str, str]:
    """Writes each program into a folder of its own, and returns what each is: correct, wrong or quadratic."""
    bases = [{"name": base.name, "base": base.name, "expect": "correct"} for base in (PROGRAMS / "correct").iterdir()]
    edited = tomllib.loads((PROGRAMS / "edits.toml").read_text())["program"]
    programs = [program for program in bases + edited if only in program["name"]]
    for program in programs:
        source = next((PROGRAMS / "correct" / program["base"]).iterdir())
        text = source.read_text()
        for edit in program.get("edits", []):
            text = text.replace(edit["find"], edit["replace"])
        (folder / program["name"]).mkdir(parents=True)
        (folder / program["name"] / source.name).write_text(text)
    return {program["name"]: program["expect"] for program in programs}


def by_name(results: Json) -> dict[str, Json]:
    """Each program's result on the one problem that it solves."""
    solved = ((each["name"], problem) for each in results["submissions"] for problem in each["problems"])
    return {name: problem for name, problem in solved if "program" in problem}


def stress(cotejo: Cotejo, kinds: dict[str, str], _repeats: int) -> bool:
    lines: list[int] = []
    mistakes: list[str] = []
    # One command for each, so that none is caught by another's finding.
    for name, kind in sorted(kinds.items()):
        result = by_name(cotejo.results("stress", f"programs/{name}"))[name]
        found = result.get("counterexample")
        size = f"{len(found['input'].splitlines())} lines, {found['verdict']}" if found else "nothing"
        print(f"  {name:48} {kind:10} {size:28} {result['search']['inputs']:6} inputs, {result['search']['seconds']} s")
        if found and kind == "wrong":
            lines.append(len(found["input"].splitlines()))
        elif found or kind == "wrong":
            mistakes.append(name)
    faults = sum(kind == "wrong" for kind in kinds.values())
    sizes = f"median {statistics.median(lines)} lines, largest {max(lines)}" if lines else "no findings"
    print(f"stress: found {len(lines)} of {faults} faults; {sizes}; missed or falsely accused: {mistakes}")
    return not mistakes


def described(cotejo: Cotejo, kinds: dict[str, str], repeats: int) -> bool:
    """`stress` again, with inputs from a description of each problem in place of its own generator."""
    config = cotejo.work / "cotejo.toml"
    config.write_text((ROOT / "tests/descriptions/built-in.toml").read_text())
    print("with descriptions:")
    passed = stress(cotejo, kinds, repeats)
    config.unlink()
    return passed


def scale(cotejo: Cotejo, kinds: dict[str, str], repeats: int) -> bool:
    names = sorted(name for name, kind in kinds.items() if kind != "wrong")
    calls: Counter[tuple[str, bool | None]] = Counter()
    rows: dict[str, list[str]] = {name: [] for name in names}
    for repeat in range(repeats):
        with busy_cores(CORES if repeat == repeats - 1 else 0):
            results = cotejo.results("scale", *(f"programs/{name}" for name in names), "--seed", str(repeat + 1))
        for name, result in by_name(results).items():
            call = result["growth"]["within_bound"]
            calls[kinds[name], call] += 1
            word = {True: "within", False: "beyond", None: "?"}[call]
            rows[name].append(f"{result['growth']['exponent']} {word}".ljust(12))
    for name in names:
        print(f"  {name:48} {kinds[name]:10} {' '.join(rows[name])}")
    for kind in ("correct", "quadratic"):
        print(f"scale, {kind}: {calls[kind, True]} within, {calls[kind, False]} beyond, {calls[kind, None]} cannot tell")
    return calls["correct", False] + calls["quadratic", True] == 0


def cases(cotejo: Cotejo, kinds: dict[str, str], _repeats: int) -> bool:
    names = [name for name, kind in kinds.items() if kind != "quadratic"]
    results = by_name(cotejo.results("test", *(f"programs/{name}" for name in names), "--cases", ROOT / "cases"))
    failed = {name for name, result in results.items() if result["score"] < result["max_score"]}
    faults = {name for name in names if kinds[name] == "wrong"}
    print(f"cases: caught {len(failed & faults)} of {len(faults)} faults; missed or falsely failed: {failed ^ faults}")
    return failed == faults


def main() -> None:
    parts = {"stress": stress, "described": described, "scale": scale, "cases": cases}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cotejo", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--repeats", type=int, default=5, help="of scale; the last has every core busy")
    parser.add_argument("--only", default="", help="programs whose name holds this")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        kinds = write_programs(Path(work) / "programs", arguments.only)
        cotejo = Cotejo(arguments.cotejo, Path(work))
        sys.exit(not all([parts[part](cotejo, kinds, arguments.repeats) for part in arguments.parts]))


if __name__ == "__main__":
    main()
