"""A plug-in for tests: Damask under another name, with methods of the test's own."""

TWIN = """
from damask_ai.games.damask import Damask
from damask_ai.plugin import State

class Twin(Damask):
    name = "twin"
{}
GAME = Twin()
"""


def install_plugin(folder, source, name="twin"):
    """As a package in `folder`, which the test puts on Python's path."""
    metadata = folder / "twin_game-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: twin-game\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[damask_ai.games]\n{name} = twin_game:GAME\n")
    (folder / "twin_game.py").write_text(source)
