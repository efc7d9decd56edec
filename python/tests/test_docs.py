import doctest
from pathlib import Path

import statewalk

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_page_shows_what_happens():
    options = {"module_relative": False, "optionflags": doctest.ELLIPSIS, "encoding": "utf-8"}
    failed, tried = doctest.testfile(str(PAGE), **options)
    assert failed == 0 and tried > 20


def test_the_help_shows_what_happens():
    failed, tried = doctest.testmod(statewalk)
    assert failed == 0 and tried > 0
