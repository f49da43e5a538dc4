"""Measurements that each yield a few rows of a table."""

import argparse
import subprocess
from collections.abc import Callable, Iterator
from typing import NamedTuple

import harness
from harness import Settings


class Figure(NamedTuple):
    what: str
    value: str
    basis: str


def difference(what: str, ours: float, baseline: float, unit: str, digits: int = 1) -> Figure:
    return Figure(what, f"{ours - baseline:+.{digits}f} {unit}",
                  f"{ours:.{digits}f} against {baseline:.{digits}f} {unit}")


def ratio(what: str, ours: float, baseline: float, unit: str) -> Figure:
    return Figure(what, f"{ours / baseline:.2f}x", f"{ours:.1f} against {baseline:.1f} {unit}")


def output_of(command: list[str], settings: Settings) -> str:
    run = subprocess.run(command, env=harness.environment(settings), capture_output=True, text=True)
    if run.returncode:
        raise SystemExit(f"{' '.join(command)} failed with status {run.returncode}\n{run.stderr}")
    return run.stdout


Measurements = dict[str, Callable[[argparse.Namespace], Iterator[Figure]]]


def main(description: str, measurements: Measurements) -> None:
    args = harness.parse_known_names(harness.measuring_parser(description, measurements, rounds=15))
    for name in args.names:
        figures = list(measurements[name](args))
        harness.save(args.build, f"figures-{name}", figures)
        for figure in figures:
            print(f"{figure.what}: {figure.value} ({figure.basis})", flush=True)
