import subprocess
import sys
from pathlib import Path

import networkx
import pytest

import statewalk


def test_networkx_agrees_with_the_analysis():
    graph, counts = statewalk.graph("balsam").to_networkx(), statewalk.analyze("balsam")
    assert (len(graph), graph.size()) == (counts.states, counts.edges)
    [start], [goal] = (
        [it for it, flag in graph.nodes(data=key) if flag] for key in ("start", "goal")
    )
    assert networkx.shortest_path_length(graph, start, goal, weight="cost") == 6
    assert dict(graph.nodes(data="depth")) == networkx.shortest_path_length(graph, start)
    networkx.write_graphml(graph, "balsam.graphml")


@pytest.mark.parametrize("name", statewalk.puzzles())
def test_no_two_states_become_one_node(name, json_of):
    example = json_of(f"describe {name}")["example"].split()
    found = statewalk.graph(name, *example[3:], max_states=500)
    assert len(found.to_networkx()) == len(found.nodes) > 0


def test_every_format_is_the_commands(run):
    found = statewalk.graph("jugs", 3, 5, target=4, until_goal=True, edges="forward")
    line = ["graph", "jugs", "3", "5", "target=4", "--until-goal", "--edges=forward"]
    for ending in ["dot", "svg", "html", "json", "graphml", "mmd"]:
        run(*line, "-o", f"theirs.{ending}")
        found.save(f"ours.{ending}")
        assert Path(f"ours.{ending}").read_bytes() == Path(f"theirs.{ending}").read_bytes()
    assert found.to_dot() == Path("theirs.dot").read_text("utf-8")
    assert found._repr_svg_() == Path("theirs.svg").read_text("utf-8")
    lattice = statewalk.graph("tartaglia", layout="lattice")
    assert lattice.to_svg() == run("graph", "tartaglia", "--layout=lattice", "--format=svg").stdout


def test_a_refusal_leaves_the_old_file():
    for name in ["old.png", "old"]:
        Path(name).write_text("kept")
        with pytest.raises(statewalk.Error, match="extension"):
            statewalk.graph("die-hard").save(name)
        assert Path(name).read_text() == "kept"


def test_a_graph_that_is_cut_unasked_warns():
    with pytest.warns(UserWarning, match="max_states"):
        assert not statewalk.graph("hanoi", 3, 11).complete
    assert statewalk.graph("hanoi", 3, 11, max_states=50).limit == "states"


@pytest.mark.skipif(sys.platform == "win32", reason="it names a pipe by a path")
def test_a_file_without_a_title_is_read_once():
    script = "import statewalk; print(len(statewalk.graph('/dev/stdin').nodes))"
    rules = b"moves = ['fill']\nvessels = { a = 1, b = 2 }\n"
    assert subprocess.check_output([sys.executable, "-c", script], input=rules).split() == [b"4"]


def test_neither_networkx_nor_pandas_is_needed():
    script = """
import sys
sys.modules.update(networkx=None, pandas=None)
import statewalk
print(len(statewalk.graph("tartaglia").nodes), len(statewalk.sweep("hanoi", 3, range(1, 4))))
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"16", b"3"]


def test_saving_never_replaces_the_level(tmp_path):
    level, link = tmp_path / "level.json", tmp_path / "link.json"
    level.write_text('[["r", "b"], ["b", "r"], []]')
    link.symlink_to(level)
    graph = statewalk.graph("water-sort", file=level, height=2)
    with pytest.raises(statewalk.Error, match="would replace it"):
        graph.save(link)
    assert level.read_text().startswith('[["r"')
    other = tmp_path / "other.dot"
    other.write_text("old")
    graph.save(other)
    assert other.read_text() == graph.to_dot() and len(list(tmp_path.iterdir())) == 3
