"""Generates the Connect clients from protos/, as their users would."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.command import ROOT

HERE = Path(__file__).parent
NODE_MODULES = HERE / "node_modules"
PATH = os.pathsep.join([str(Path(sys.executable).parent), str(NODE_MODULES / ".bin"), os.environ["PATH"]])
# The generated modules lie under `damask_ai` too, so they need a package around them.
PACKAGE = "generated_for_connectrpc"


def generate(folder):
    """Returns the JavaScript module's path. The Python modules can then be imported from `PACKAGE`."""
    if not all(shutil.which(program, path=PATH) for program in ("buf", "node", "protoc-gen-es")):
        pytest.skip("needs buf, node, and `npm install` in tests/server/outside")
    command = ["buf", "generate", "--template", HERE / "buf.gen.yaml", "--output", folder]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"PATH": PATH}, check=True, timeout=120)

    spec = importlib.util.spec_from_file_location(PACKAGE, folder / "python/__init__.py")
    sys.modules[PACKAGE] = importlib.util.module_from_spec(spec)

    (folder / "js/package.json").write_text('{"type": "module"}')
    (folder / "js/node_modules").symlink_to(NODE_MODULES)
    return folder / "js/damask_ai/v1/engine_pb.js"
