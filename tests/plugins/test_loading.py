"""A plug-in that cannot be used is named and skipped, and everything else goes on."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from damask_ai.plugin import include_path
from tests.command import ROOT, complaint, output
from tests.plugins.twin import TWIN, install_plugin

COMPILED = TWIN.format("""
    def read_position(self, entries):
        from compiled import RULES
        return State(RULES, b"")
""")
EMPTY_RULES = """
from damask_ai.fastcore.game cimport Rules, export_rules
cdef Rules rules
RULES = export_rules(&rules)
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)

    return functools.partial(install_plugin, tmp_path)


def assert_skipped(cause, name="twin"):
    script = "from damask_ai.games.registry import game_names; print(*game_names(), *game_names())"
    listing = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert listing.returncode == 0
    assert "damask" in listing.stdout.split()
    assert "twin" not in listing.stdout.split()
    assert listing.stderr.count(f"the game {name} from the package twin-game was skipped: {cause}") == 1


def compile_rules(folder, old="", new=""):
    """Builds against a copy of the shipped .pxd files, with one change to game.pxd."""
    pytest.importorskip("Cython")
    headers = folder / "headers" / "damask_ai" / "fastcore"
    headers.mkdir(parents=True)
    for file in ("__init__.py", "fastcore/__init__.py", "fastcore/rng.pxd", "fastcore/game.pxd"):
        shutil.copy(Path(include_path(), "damask_ai", file), headers.parent / file)
    (headers / "game.pxd").write_text((headers / "game.pxd").read_text().replace(old, new))
    (headers.parents[1] / "compiled.pyx").write_text(EMPTY_RULES)
    command = [sys.executable, "-m", "Cython.Build.Cythonize", "-3", "--inplace", "compiled.pyx"]
    subprocess.run(command, cwd=headers.parents[1], check=True, env={**os.environ, "CFLAGS": "-O0"})
    shutil.copy(next(headers.parents[1].glob("compiled.*.so")), folder)


def test_a_sound_plug_in_is_a_game_with_a_default_bot(install):
    install(TWIN.format(""))
    position = output("new", "--game", "Twin", "--seed", 1)
    assert "game: twin" in position
    assert output("suggest", "-", stdin=position).startswith("1. ")
    assert "ships no weights" in complaint("suggest", "-", "--bot", "club", stdin=position)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "ModuleNotFoundError: No module named 'no_such_module'"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("GAME = 1", "twin_game:GAME is not an instance of damask_ai.plugin.GameType"),
        (TWIN.format("    name = 'other'"), "it calls itself 'other'"),
    ],
    ids=["import", "exit", "type", "name"],
)
def test_a_broken_plug_in_is_skipped(install, source, cause):
    install(source)
    assert_skipped(cause)


def test_asking_for_a_broken_game_gives_the_cause_and_others_still_work(install):
    install("1 / 0")
    assert "was skipped: ZeroDivisionError" in complaint("new", "--game", "twin").splitlines()[-1]
    assert output("show", ROOT / "examples" / "positions" / "tax.txt")


def test_a_plug_in_cannot_replace_a_game(install):
    install(TWIN.format(""), name="damask")
    assert_skipped("another game has that name", name="damask")


def test_a_build_against_another_game_pxd_is_skipped(install, tmp_path):
    install(COMPILED)
    compile_rules(tmp_path, "    INTERFACE_VERSION = ", "    INTERFACE_VERSION = -")
    assert_skipped("the game was built for version -")


def test_rules_that_lack_a_function_are_skipped(install, tmp_path):
    install(COMPILED)
    compile_rules(tmp_path)
    assert_skipped("its Rules have no seat_count, mover, ")
