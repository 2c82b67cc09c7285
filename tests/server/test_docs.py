"""The examples in the service's pages, against a real server. They are the blocks that tests/test_docs.py leaves."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from damask_ai.v1 import engine_pb2 as pb
from tests.command import ROOT, output
from tests.server.running import MIDGAME

PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
PAGES = {name: (ROOT / "docs" / f"{name}.md").read_text() for name in ("protocol", "clients", "serving")}
RUNNERS = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"], "js": ["node", "--input-type=module", "-e"]}


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def run(server, command):
    for program in (command[0], command[-1].split()[0]):
        if program in ("sh", "node", "curl", "grpcurl", "buf") and not shutil.which(program, path=PATH):
            pytest.skip(f"needs {program}")
    ours = {"127.0.0.1:50051": server.address, "127.0.0.1:8080": f"127.0.0.1:{server.http_port}"}
    command = [re.sub("|".join(ours), lambda found: ours[found[0]], word) for word in command]
    environment = os.environ | {"PATH": PATH, "no_proxy": "127.0.0.1"}
    result = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=environment, timeout=600)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize(
    "command",
    [
        pytest.param([*runner, block], id=f"{name}-{language}{number}")
        for name, text in PAGES.items()
        for language, runner in RUNNERS.items()
        for number, block in enumerate(blocks(text, language))
        if "play_game" not in block  # test_examples.py runs those.
    ],
)
def test_an_example_runs(server, command):
    assert run(server, command)


def test_the_opening_request_gets_the_reply_shown(server):
    def without_figures(text):
        return json.loads(text, parse_float=lambda _: 0, parse_int=lambda _: 0)

    reply = run(server, [*RUNNERS["sh"], blocks(PAGES["protocol"], "sh")[0]])
    assert without_figures(reply) == without_figures(blocks(PAGES["protocol"], "json")[0])


def test_the_readmes_request_gets_the_answer_shown(server):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (request,) = (block for block in blocks(readme, "sh") if block.startswith("curl"))
    (got,) = json.loads(run(server, [*RUNNERS["sh"], request]))["suggestions"]
    (shown,) = json.loads(blocks(readme, "json")[0])["suggestions"]
    assert [action["text"] for action in got["actions"]] == [action["text"] for action in shown.pop("actions")]
    assert {key: got[key] for key in shown} == pytest.approx(shown, abs=0.05)


def test_connects_own_client_reads_a_call_and_a_stream(server):
    request = json.dumps({"position": {"text": MIDGAME}, "bot": "greedy"})
    for method, mark in (("SuggestMoves", '"winChance"'), ("Analyze", '"final": true')):
        url = f"http://127.0.0.1:8080/damask_ai.v1.EngineService/{method}"
        assert mark in run(server, ["buf", "curl", "--schema", "protos", "--protocol", "connect", "-d", request, url])


def test_the_pages_name_every_field_and_flag():
    fields = {field.name for kind in pb.DESCRIPTOR.message_types_by_name.values() for field in kind.fields}
    assert [name for name in fields if not re.search(rf"[`.]{name}`", PAGES["protocol"])] == []
    flags = set(re.findall("--[a-z-]+", output("serve", "--help").replace("-\n", "-"))) - {"--help"}
    assert [flag for flag in flags if f"`{flag}" not in PAGES["serving"]] == []
