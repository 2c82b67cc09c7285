"""Tiny games whose values are known, written as nested calls. Moves are numbered from 1 at each node."""

import functools
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, State
from damask_ai.plugin import include_path
from damask_ai.search.evaluation.network import Network, layout
from damask_ai.search.evaluation.weights import quantise

MERGED, HORIZON, SPLIT = 0, 1, 2
BUILD = "from Cython.Build import cythonize; from setuptools import setup; setup(ext_modules=cythonize({}))"


@functools.cache
def rules():
    """Compiled as a plug-in's are."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).with_name("tiny_rules.pyx"), folder)
        script = BUILD.format(f"'tiny_rules.pyx', include_path=[{include_path()!r}]")
        environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"} | {"CFLAGS": "-O0"}
        subprocess.run([sys.executable, "-c", script, "build_ext", "-i"], cwd=folder, env=environment, check=True)
        spec = importlib.util.spec_from_file_location("tiny_rules", next(Path(folder).glob("tiny_rules.*.*")))
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    return module


def end(reward, **fields):
    """`reward` is seat 0's, and seat 1 gets the rest of 1."""
    return {"mover": NO_MOVER, "reward": reward, "children": (), **fields}


def seat(mover, *children, **fields):
    return {"mover": mover, "children": children, **fields}


def chance(tells_tree, *children, **fields):
    """Each child may have a `weight`."""
    return {"mover": CHANCE_MOVER, "tells_tree": tells_tree, "children": children, **fields}


def game(start):
    nodes = []

    def add(node, parent, key):
        defaults = {"weight": 1, "tells_tree": MERGED, "needs_heads": False, "reward": 0, "estimate": 0}
        defaults |= {"flips_on_tails": False, "is_secret": False, "score": 0}
        nodes.append({**defaults, **node, "parent": parent, "key": key})
        index = len(nodes) - 1
        for number, child in enumerate(node["children"], 1):
            add(child, index, number)

    add(start, -1, 0)
    return State(rules().RULES, rules().pack(nodes, start.get("heads", False)))


def network(state, logits=()):
    """It adds nothing to a node's `estimate`. Move N gets the Nth of `logits`, which are from 0 to 4."""
    arrays = {name: np.zeros(shape, np.float32) for name, shape in layout(state).items()}
    arrays["policy_head"][0] = 1
    arrays["action_rows"][1 : 1 + len(logits), 0] = logits
    return Network(state, quantise(arrays))
