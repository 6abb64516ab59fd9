"""pyproject.toml says what the code needs, and a missing extra says how to get it."""

import ast
import re
import shlex
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from demeanor import DemeanorError
from demeanor._extras import needing_extra

ROOT = Path(__file__).parent.parent
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text())
EXTRAS = {name: SETTINGS["project"]["optional-dependencies"][name] for name in ("server", "postgres", "bus", "litellm")}
USED_THROUGH_STARLETTE = {"python-multipart"}


def names(requirements):
    return {re.match(r"[\w-]+", each)[0].lower().replace("_", "-") for each in requirements}


def imported():
    for path in (ROOT / "engine").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (each.name.partition(".")[0] for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_every_import_is_declared_and_every_dependency_is_used():
    declared = names([*SETTINGS["project"]["dependencies"], *(each for extra in EXTRAS.values() for each in extra)])
    homes = {"litellm": ["litellm"], **packages_distributions()}  # it has an environment of its own
    providers = {module: names(homes[module]) for module in set(imported()) - {*sys.stdlib_module_names, "demeanor"}}
    assert [module for module, found in providers.items() if not found & declared] == []
    assert declared - set().union(*providers.values()) == USED_THROUGH_STARLETTE


def test_every_subpackage_is_listed():
    found = {".".join(path.parent.relative_to(ROOT / "engine").parts) for path in (ROOT / "engine").rglob("*.py")}
    assert found - set(SETTINGS["tool"]["setuptools"]["packages"]) == set()


def advice(extra):
    with pytest.raises(DemeanorError, match=f"needs the `{extra}` extra") as refusal, needing_extra(extra):
        raise ModuleNotFoundError(name="absent")
    return shlex.split(str(refusal.value).splitlines()[-1])


@pytest.mark.parametrize("extra", EXTRAS)
def test_a_missing_extra_names_its_own_packages_and_this_python(extra):
    command = advice(extra)
    assert sys.executable in command
    assert names(command[-len(EXTRAS[extra]) :]) == names(EXTRAS[extra])


def test_the_command_suits_the_installer(monkeypatch, tmp_path):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert advice("bus")[:-1] == ["uv", "pip", "install", "--python", sys.executable]
    (tmp_path / "pipx_metadata.json").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert advice("bus")[:-1] == ["pipx", "inject", tmp_path.name]
