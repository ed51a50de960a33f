"""Corpora and classes for the benchmarks, made from cotejo's generators and the programs in tests/programs."""

import subprocess
import zipfile
from collections.abc import Sequence
from pathlib import Path

from harness import ROOT

CORRECT: Path = ROOT / "tests/programs/correct"
COURSE_SIZES: tuple[int, ...] = (5, 10, 20, 100, 1000, 10_000, 100_000)


def write(path: Path, text: str | bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def pairs(cotejo: Path, folder: Path, sizes: Sequence[int]) -> None:
    """One pair of `orders` for each size."""
    for seed, size in enumerate(sizes):
        given = subprocess.check_output([cotejo, "gen", "orders", "--size", str(size), "--seed", str(seed)])
        write(folder / f"{seed:04}.in", given)
        write(folder / f"{seed:04}.out", subprocess.check_output([cotejo, "solve", "orders"], input=given))


def small_cases(folder: Path, count: int) -> None:
    for number in range(count):
        given = f"2\n2\nI 1 {number} false a\nI 2 {number} true b\n"
        text = f'kind = "orders"\ninput = """\n{given}"""\nexpected = """\n2 true b\n1 false a\n"""\n'
        write(folder / f"case-{number}/case.toml", text)


def cpp(number: int) -> str:
    """A right program for `orders`. Each number gives another binary, so no run is shared."""
    return (CORRECT / "orders-heap-cpp/orders.cpp").read_text() + f"int team = {number};\n"


def java(number: int) -> str:
    source = (CORRECT / "orders-tree-java/orders.java").read_text().rstrip()
    return f"{source[:-1]}static int team = {number};\n}}\n"


def team_zip(path: Path, number: int, problems: int, changed: bool = False) -> None:
    """A team's exercises, all solving `orders`. With `changed`, the first differs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for problem in range(1, problems + 1):
            variant = number * 100 + problem + (50 if changed and problem == 1 else 0)
            archive.writestr(f"entrega/ejercicio{problem}.cpp", cpp(variant))
