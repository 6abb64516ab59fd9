"""Programs written against a release keep working, so lines of surface.txt are added and never changed or removed."""

from pathlib import Path

import pytest
from surface import surface

import demeanor

RELEASED = set(Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines())


@pytest.fixture(scope="module")
def offered(default_engine):
    return set(surface(default_engine))


def test_all_that_was_released_is_still_offered(offered):
    assert sorted(RELEASED - offered) == []


def test_nothing_becomes_public_by_accident(offered):
    assert sorted(offered - RELEASED) == [], "make these private, or add them to tests/surface.txt for good"


def test_every_module_is_private_but_the_one_that_litellm_loads():
    modules = [
        path.name
        for path in Path(demeanor.__file__).parent.iterdir()
        if path.suffix == ".py" or (path / "__init__.py").exists()
    ]
    assert [name for name in modules if not name.startswith("_")] == ["litellm.py"]
