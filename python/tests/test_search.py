import random
from decimal import Decimal
from fractions import Fraction

import networkx
import pytest

import statewalk

COSTS = {
    "none": lambda dice: 1,
    "integers": lambda dice: dice.randrange(10) << 50 | 1,
    "floats": lambda dice: dice.randrange(40) / 4,
    "fractions": lambda dice: Fraction(dice.randrange(9), dice.randrange(1, 8)),
    "decimals": lambda dice: Decimal(dice.randrange(30)) / 10,
    "mixed": lambda dice: dice.choice([1, 2, 3, 0.5, Fraction(1, 4)]),
}


def never(state):
    return False


def line(n):
    return [n + 1]


@pytest.mark.parametrize("kind", COSTS)
@pytest.mark.parametrize("seed", range(25))
def test_it_agrees_with_networkx(kind, seed):
    dice, weighted = random.Random(seed), kind != "none"
    graph = networkx.gnm_random_graph(40, 90, seed, directed=True)
    networkx.set_edge_attributes(graph, {it: COSTS[kind](dice) for it in graph.edges}, "weight")
    to_goal = networkx.single_source_dijkstra_path_length(graph.reverse(), 1)

    def successors(n):
        return ((to, it["weight"]) if weighted else to for to, it in graph[n].items())

    # It never overestimates, but is not consistent.
    for heuristic in [None, lambda n: to_goal.get(n, float("inf")) if n % 2 else 0]:
        options = {"weighted": weighted, "heuristic": heuristic}
        found = statewalk.search(0, successors, lambda n: n == 1, **options)
        assert found.answer == to_goal.get(0)
        if 0 in to_goal:
            assert found.optimal and (found.path[0], found.path[-1]) == (0, 1)
            costs = [graph[a][b]["weight"] for a, b in zip(found.path, found.path[1:])]
            assert [step.cost for step in found.steps] == costs and sum(costs) == found.cost
        else:
            assert (found.status, found.path, found.steps) == ("unsolvable", None, [])


def test_it_has_the_fields_of_solve():
    found = statewalk.search(None, line, lambda state: state is None)
    assert (found.answer, found.length, found.path) == (0, 0, [None])
    assert list(found) == [*statewalk.solve("die-hard"), "path"]


def test_states_are_alike_as_the_keys_of_a_dict_are():
    states = [1, 1.0, True, -1, -2, float("nan"), float("nan"), (1, 2), (1.0, 2), frozenset()]
    assert statewalk.search(1, lambda _: states, never).states == len(set(states))


def test_a_limit_gives_a_result():
    found = statewalk.search(0, line, never, max_depth=5)
    assert (found.status, found.limit, found.lower_bound) == ("stopped", "depth", 6)
    assert statewalk.search(0, line, never, max_states=100).limit == "states"
    assert statewalk.search(0, line, never, timeout=0.01).limit == "time"
    assert statewalk.search(0, line, never, max_memory="4M").limit == "memory"
    with pytest.raises(TypeError, match="max_state'"):
        statewalk.search(0, line, never, max_state=5)


@pytest.mark.parametrize("method", ["any", "bfs"])
def test_a_path_is_only_called_optimal_if_it_is(method):
    roads = {"a": [("c", 9), ("b", 1)], "b": [["c", 1]], "c": []}
    found = statewalk.search("a", roads.get, "c".__eq__, weighted=True, method=method)
    assert found.status == "solved" and not found.optimal


@pytest.mark.parametrize("method", ["closed-form", "bidirectional"])
def test_a_method_that_needs_more_is_refused(method):
    with pytest.raises(statewalk.Error):
        statewalk.search(0, line, bool, method=method)


@pytest.mark.parametrize("culprit", ["successors", "items", "goal", "heuristic", "hash", "eq"])
@pytest.mark.parametrize("raised", [KeyError("mine"), KeyboardInterrupt()])
def test_an_exception_comes_out_as_itself_and_ends_the_calls(culprit, raised):
    calls = []

    def call(name, n):
        calls.append(name)
        if name == culprit and n == 50:
            calls.append("raised")
            raise raised

    class State(int):
        def __hash__(self):
            return call("hash", int(self)) or int(self)

        def __eq__(self, other):
            return call("eq", int(self)) or int(self) == int(other)

    def items(n):
        yield State(n + 1)
        call("items", n)
        yield State(n - 1)

    with pytest.raises(type(raised)) as caught:
        statewalk.search(
            State(0),
            lambda n: call("successors", int(n)) or items(int(n)),
            lambda n: call("goal", int(n)),
            heuristic=lambda n: call("heuristic", int(n)) or 0,
        )
    assert caught.value is raised and caught.traceback[-1].name == "call"
    assert calls[-1] == "raised" and calls.count("raised") == 1


@pytest.mark.parametrize(
    ("successor", "error", "message"),
    [
        (([1], 1), TypeError, "unhashable"),
        (1, TypeError, r"\(state, cost\) pair, not 1"),
        ((1, "far"), TypeError, "str"),
        ((1, -1), statewalk.Error, "-1, is negative"),
        ((1, Fraction(-1, 2)), statewalk.Error, "-1/2, is negative"),
        ((1, float("nan")), statewalk.Error, "not a number"),
        ((1, 2**64), statewalk.Error, "above the limit"),
        ((1, 2**200), statewalk.Error, "too large"),
    ],
)
def test_a_bad_successor_is_named(successor, error, message):
    with pytest.raises(error, match=message):
        statewalk.search(0, lambda _: [successor], never, weighted=True)


def test_a_heuristic_is_checked_against_the_path():
    def successors(x):
        return [y for y in (x + 1, 2 * x, x - 1) if 1 <= y <= 100]

    with pytest.raises(statewalk.Error, match="heuristic overestimates"):
        statewalk.search(1, successors, lambda x: x == 47, heuristic=lambda x: abs(47 - x))
    found = statewalk.search(1, successors, lambda x: x == 47, heuristic=lambda x: int(x != 47))
    assert (found.answer, found.assumes_heuristic) == (7, True)
