import damask_ai
from tests.command import complaint, output
from tests.games_so_far import LAST_TURN, WHOLE_MIDGAME


def test_a_terminal_game_hints_undoes_saves_and_keeps_secrets(tmp_path):
    (tmp_path / "start.txt").write_text(WHOLE_MIDGAME)
    typed = ["take 1 cw, nonsense", "hint", "2", "undo", "moves take 19", "take 1 cw, end", "save start.txt", "n"]
    typed += ["save no/such/folder.txt", "save kept.txt", "quit"]
    printed = output("play", "start.txt", "--adviser", "expert", "--seed", 1, stdin="\n".join(typed), cwd=tmp_path)
    assert all(part in printed for part in ("'nonsense' is not legal", "why: ", "take 19 ccw", "No such file"))
    assert "favours   square" not in printed
    assert (tmp_path / "start.txt").read_text() == WHOLE_MIDGAME
    assert "moves:\n1: take 1 cw, end\n2: " in damask_ai.load(tmp_path / "kept.txt").record()


def test_a_game_ends_with_its_score_in_parts(tmp_path):
    (tmp_path / "last.txt").write_text(LAST_TURN)
    printed = output("play", tmp_path / "last.txt", stdin="take 1 cw, mount PK-fleur, end\n")
    assert "Seat 1: coins 13 + colours 0 + patterns 0 + looms 0 + favours 0 = 13" in printed


def test_bad_seats_are_refused():
    assert "--seat: got 1" in complaint("play", "--players", 2, "--seat", "person")
    assert "unknown bot" in complaint("play", "--bot", "clubb")
