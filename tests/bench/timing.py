"""Times commands, and prints the rows."""
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

REPEATS = int(os.environ.get("BENCH_REPEATS", "5"))
# Python's own memory would count as a child's peak, so peaks are taken by a small program in between.
TIME = "/usr/bin/time"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: Sequence[object], statuses: Sequence[int] = (0, 1)) -> float:
    started = time.perf_counter()
    done = subprocess.run([str(word) for word in command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - started
    if done.returncode not in statuses:
        sys.exit(f"{' '.join(map(str, command))[:300]} gave {done.returncode}:\n{done.stderr[-2000:]}")
    return seconds


def measure(*command: object, before: Callable[[], object] = lambda: None, repeats: int = REPEATS) -> Cost:
    """The best time of several runs, since noise only ever adds; and the first run's peak memory."""
    with tempfile.NamedTemporaryFile("r") as peak:
        before()
        times = [run([TIME, "-f", "%M", "-o", peak.name, *command])]
        megabytes = int(peak.read().split()[-1]) / 1024
    for _ in range(repeats - 1 if REPEATS > 1 else 0):
        before()
        times.append(run(command))
    return Cost(min(times), megabytes)


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def row(work: str, cost: Cost | None, *remarks: str) -> None:
    figures = f"{cost.seconds * 1000:10,.1f} ms {cost.megabytes:7,.0f} MB" if cost else ""
    print(f"  {work:44}{figures:24}  {'; '.join(remarks)}".rstrip(), flush=True)


def at_most(value: float, target: float, unit: str) -> str:
    return f"{value:,.2f}{unit} (at most {target:g}: {'met' if value <= target else 'MISSED'})"


def at_least(value: float, target: float, unit: str) -> str:
    return f"{value:,.1f}{unit} (at least {target:g}: {'met' if value >= target else 'MISSED'})"
