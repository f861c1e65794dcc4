#!/usr/bin/env python3
"""Measures the rows of the tables beside this file, and prints them as Markdown.

A table is a TOML file of [[row]] entries:

    work = "what is measured"
    measure = { benchmark = "Name" }    # Or command = ["argv", "with {toolkit} and {bench}"].
    baseline = { benchmark = "Other" }  # If given, the figure is measure / baseline.
    unit = "times the empty loop"
    allowance = 64                      # If given, it is taken off the measure first.
    at_most = 8                         # Or at_least, or neither.

A measure may add env = { NAME = "value" }, and counter = "name" to take a counter of the benchmark
in place of its time, or memory = true to take the process's peak in MiB. Each is run in a process
of its own, in turn with its baseline, and its lowest value counts. The exit status is 1 if a row
misses its limit.
"""
import argparse
import json
import os
import re
import subprocess
import sys
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}

Table = dict[str, Any]


@dataclass(frozen=True, order=True)
class Sample:
    value: float
    is_time: bool = True
    label: str = ""

    def __str__(self) -> str:
        if not self.is_time:
            return f"{self.value:.4g}"
        unit = max((u for u in SECONDS if SECONDS[u] <= self.value), key=SECONDS.__getitem__,
                   default="ns")
        text = f"{self.value / SECONDS[unit]:.3g} {unit.replace('us', 'µs')}"
        return f"{text} ({self.label})" if self.label else text


def run_measured(command: list[str], env: dict[str, str]) -> tuple[str, float]:
    """Returns what the command printed, and the most MiB that it had resident."""
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return output, usage.ru_maxrss / 1024


def take_sample(measure: Table, options: argparse.Namespace) -> Sample:
    # OpenBLAS's threads spin for a tenth of a second once started, so only sgemm starts any.
    env = {**os.environ, "FOOTHILL_CHECK": "off", "OPENBLAS_NUM_THREADS": "1",
           **measure.get("env", {})}
    if "command" in measure:
        command = [word.format(toolkit=options.toolkit, bench=BENCH) for word in measure["command"]]
        start = time.perf_counter()
        subprocess.run(command, env=env, check=True)
        return Sample(time.perf_counter() - start)
    name = measure["benchmark"]
    command = [options.program, f"--benchmark_filter=^{name}(/[a-z_]+(:.*)?)*$",
               f"--benchmark_min_time={options.seconds}", "--benchmark_format=json"]
    output, peak_mebibytes = run_measured(command, env)
    if not output:
        sys.exit(f"no benchmark is named {name}")
    result = json.loads(output)["benchmarks"][0]
    if result.get("error_occurred"):
        sys.exit(f"{name} failed: {result['error_message']}")
    if measure.get("memory"):
        return Sample(peak_mebibytes, is_time=False)
    if "counter" in measure:
        return Sample(result[measure["counter"]], is_time=False)
    return Sample(result["real_time"] * SECONDS[result["time_unit"]], label=result.get("label", ""))


def report_row(row: Table, options: argparse.Namespace) -> bool:
    """Prints the row, and returns whether it is within its limit."""
    sides = [row[side] for side in ("measure", "baseline") if side in row]
    rounds = [[take_sample(side, options) for side in sides] for _ in range(options.rounds)]
    best = [min(samples) for samples in zip(*rounds)]
    figure = (best[0].value - row.get("allowance", 0)) / (best[1].value if len(best) > 1 else 1)
    keys = [key for key in ("at_most", "at_least") if key in row]
    limits = [f"{key.replace('_', ' ')} {row[key]}" for key in keys]
    holds = bool(row.get("at_least", figure) <= figure <= row.get("at_most", figure))
    detail = " against ".join(map(str, best)) if len(best) > 1 else ""
    print(f"| {row['work']} | {figure:.3g} {row['unit']} | {', '.join(limits)}"
          f"{'' if holds else ' **missed**'} | {detail} |", flush=True)
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", help="the built foothill_bench")
    parser.add_argument("toolkit", help="the toolkit in the build tree")
    parser.add_argument("--only", default="", help="a regular expression for the rows' work")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.2, help="the least for each sample")
    options = parser.parse_args()

    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{cpu[1] if cpu else 'Unknown CPU'}, {len(os.sched_getaffinity(0))} threads\n")
    print("| Work | Measured | Limit | Times |\n|---|---|---|---|")
    tables = [tomllib.loads(table.read_text()) for table in sorted(BENCH.glob("*.toml"))]
    rows = [row for table in tables for row in table["row"] if re.search(options.only, row["work"])]
    return 0 if all([report_row(row, options) for row in rows]) else 1


if __name__ == "__main__":
    sys.exit(main())
