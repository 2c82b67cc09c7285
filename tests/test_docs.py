"""The examples in the README and the docs run, and print what they show."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.command import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXTRAS = {"adapters": ("pyspiel", "pettingzoo")}
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return [pytest.param(page, id=page.stem) for page in PAGES if blocks(page, language)]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("node_modules", "build"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page):
    for module in EXTRAS.get(page.stem, ()):
        pytest.importorskip(module)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", pages_with("console"))
def test_shell_examples(page):
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, expected = example.replace("\\\n", "").partition("\n")
            result = subprocess.run(
                command.replace("uv run ", ""), shell=True, capture_output=True, text=True, timeout=300
            )
            printed = result.stdout if result.returncode == 0 else result.stdout + result.stderr
            assert result.returncode == 0 or expected.startswith("damask-ai: "), printed
            assert doctest.OutputChecker().check_output(expected, printed, FLAGS), f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_nothing_tells_a_user_to_install_the_project_from_pypi():
    by_name = re.compile(
        r"""damask[-_]ai\[|(pipx? install|uv add|uv tool install) (-\S+ )*['"]?damask[-_]ai(?![\w/-])"""
    )
    folders = ("damask_ai", "server", "bench", "examples", "deploy", "protos")
    kinds = (".py", ".pyx", ".md", ".js", ".mjs", ".html", ".toml", ".service", ".conf", ".proto")
    sources = [file for folder in folders for file in (ROOT / folder).rglob("*") if file.suffix in kinds]
    ours = [file for file in (*PAGES, *sources) if file.is_file() and "node_modules" not in file.parts]
    assert [file for file in ours if by_name.search(file.read_text(encoding="utf-8"))] == []
