"""Times the package against the command line, and against the loop that one would write.

Usage: python benchmark.py PATH_OF_THE_STATEWALK_BINARY
"""

from __future__ import annotations

import heapq
import json
import statistics
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import permutations
from typing import Any

import statewalk

RUNS = 11

Successors = Callable[[Any], Iterable[Any]]
Goal = Callable[[Any], bool]


def breadth_first(start: object, successors: Successors, is_goal: Goal) -> int | None:
    parents: dict[object, object] = {start: None}
    queue = deque([start])
    while queue:
        state = queue.popleft()
        for after in successors(state):
            if after not in parents:
                parents[after] = state
                if is_goal(after):
                    path = [after]
                    while path[-1] != start:
                        path.append(parents[path[-1]])
                    return len(path) - 1
                queue.append(after)
    return None


def dijkstra(start: object, successors: Successors, is_goal: Goal) -> int | None:
    best, parents, heap = {start: 0}, {}, [(0, start)]
    while heap:
        cost, state = heapq.heappop(heap)
        if is_goal(state):
            return cost
        if cost == best[state]:
            for after, step in successors(state):
                if after not in best or cost + step < best[after]:
                    best[after], parents[after] = cost + step, state
                    heapq.heappush(heap, (cost + step, after))
    return None


def jugs(*sizes: int) -> Successors:
    pairs = list(permutations(range(len(sizes)), 2))

    def successors(state: tuple[int, ...]) -> list[tuple[int, ...]]:
        found = [state[:i] + (to,) + state[i + 1 :] for i, s in enumerate(sizes) for to in (0, s)]
        for i, j in pairs:
            after, amount = list(state), min(state[i], sizes[j] - state[j])
            after[i] -= amount
            after[j] += amount
            found.append(tuple(after))
        return found

    return successors


def flips(stack: str) -> list[str]:
    return [stack[:k][::-1] + stack[k:] for k in range(2, len(stack) + 1)]


def steps(cell: tuple[int, int]) -> list[tuple[int, int]]:
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def climbs(cell: tuple[int, int]) -> list[tuple[tuple[int, int], int]]:
    return [((x, y), 1 + (x * x + 7 * y) % 9) for x, y in steps(cell)]


def never(state: object) -> bool:
    return False


def medians(*jobs: Callable[[], object]) -> list[float]:
    """The jobs take turns, and must agree."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(RUNS):
        answers = []
        for job, taken in zip(jobs, times):
            began = time.perf_counter()
            answers.append(job())
            taken.append(time.perf_counter() - began)
        assert answers.count(answers[0]) == len(answers), answers
    return [statistics.median(taken) for taken in times]


def by_binary(binary: str, command: str, words: list[str]) -> object:
    line = [binary, command, *words, "--json", "--threads=1"]
    return json.loads(subprocess.run(line, capture_output=True, check=True).stdout)["states"]


def by_package(command: str, words: list[str]) -> object:
    return getattr(statewalk, command)(*words, threads=1).states


def compare_commands(binary: str) -> None:
    print("| Job | Command line | Python | Ratio |\n|---|--:|--:|--:|")
    for line in [
        "explore jugs 67 71 73 79",
        "explore jugs 113 127 131 137",
        "explore lights-out n=5",
        "solve jugs 67 71 73 79 goal=20,17,9,0 cost=litres",
        "analyze hanoi 4 11",
    ]:
        command, *words = line.split()
        jobs = partial(by_binary, binary, command, words), partial(by_package, command, words)
        theirs, ours = medians(*jobs)
        print(f"| `{line}` | {theirs:.3f} | {ours:.3f} | {ours / theirs:.2f} |", flush=True)
    began = time.perf_counter()
    breadth_first((0, 0, 0, 0), jugs(67, 71, 73, 79), never)
    print(f"\nThe loop, on the first: {time.perf_counter() - began:.1f}\n")


def by_search(start: Any, successors: Successors, is_goal: Goal, weighted: bool) -> object:
    return statewalk.search(start, successors, is_goal, weighted=weighted).answer


def compare_callbacks() -> None:
    print("| States | The loop | `search` | Ratio |\n|---|--:|--:|--:|")
    puzzles: dict[str, tuple[object, Successors, Goal]] = {
        "Integers: add 1 or double": (1, lambda n: [n + 1, n * 2], lambda n: n == 32_767),
        "Integers: one long line": (0, lambda n: [n + 1, n - 1], lambda n: n == 500_000),
        "Pairs: a grid": ((0, 0), steps, lambda cell: cell == (300, 300)),
        "Tuples: four jugs": ((0, 0, 0, 0), jugs(17, 19, 23, 29), never),
        "Strings: nine pancakes": ("123456789", flips, never),
        "Pairs: a grid with costs": ((0, 0), climbs, lambda cell: cell == (300, 300)),
    }
    for name, puzzle in puzzles.items():
        weighted = puzzle[1] is climbs
        loop = partial(dijkstra if weighted else breadth_first, *puzzle)
        theirs, ours = medians(loop, partial(by_search, *puzzle, weighted))
        print(f"| {name} | {theirs:.2f} | {ours:.2f} | {ours / theirs:.2f} |", flush=True)


if __name__ == "__main__":
    compare_commands(sys.argv[1])
    compare_callbacks()
