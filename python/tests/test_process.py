"""The installed command, threads and Ctrl-C."""

import signal
import subprocess
import sys
import threading

import pytest

import statewalk

# Only a thread that gets the GIL during the search can send the signal.
INTERRUPTED = """
import itertools, os, signal, statewalk, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGALRM, signal.default_int_handler)
try:
    {}
except KeyboardInterrupt:
    print(statewalk.solve("die-hard").answer)
"""
LATER = "threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start(); "

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="it sends Unix signals")


@on_unix
@pytest.mark.parametrize(
    "endless",
    [
        LATER + "statewalk.explore('sliding', 4, 4)",
        LATER + "statewalk.hardest('squid-game', total=range(3, 10**6), buckets=3)",
        LATER + "statewalk.generate('sliding', 5, 5, moves=140)",
        LATER + "os.mkfifo('silent.toml'); statewalk.solve('silent.toml')",
        # No Python code runs in these callbacks.
        "signal.setitimer(0, 0.2); statewalk.search(0, itertools.repeat, callable)",
    ],
)
def test_ctrl_c_stops_a_search_and_python_goes_on(endless):
    script = INTERRUPTED.format(endless)
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60) == b"6\n"


def test_threads_can_search_one_puzzle_side_by_side():
    states = {}

    def count(discs):
        states[discs] = statewalk.explore("hanoi", 3, discs).states

    threads = [threading.Thread(target=count, args=[discs]) for discs in range(1, 12)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert states == {discs: 3**discs for discs in range(1, 12)}


def test_the_command_is_installed(run):
    assert run("--version").stdout == f"statewalk {statewalk.__version__}\n"
    assert "Answer: 6\n" in run("solve", "jugs", "3", "5", "target=4").stdout
    assert run("judge", "solve", "2251", input="8 9 10\n").stdout == "1 2 8 9 10\n"
    lines = ["solve jugs 2 6 target=3", "solve nothing", "explore hanoi 3 9 --max-states 5"]
    assert [run(*line.split()).returncode for line in lines] == [1, 2, 3]
    as_module = subprocess.check_output([sys.executable, "-m", "statewalk", "--help"])
    assert b"Usage: statewalk" in as_module


@on_unix
def test_ctrl_c_stops_the_command_in_good_order(command):
    line = [command, "hardest", "squid-game", "total=3..1000000", "buckets=3"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 130 and b"Traceback" not in errors
