import json
import statistics

import pytest

import damask_ai
from damask_ai.bots.budget import Stopwatch
from damask_ai.bots.catalogue import parse_spec
from damask_ai.bots.player import Player
from damask_ai.games.loading import read_history
from damask_ai.review.report import Verdict, summarise, verdict_for
from damask_ai.review.reviewer import Review
from tests.command import complaint, output
from tests.games_so_far import LAST_TURN, MIDGAME, WHOLE_MIDGAME, finished

QUICK = "master:iterations=400"


def review(text, bot=QUICK, **keywords):
    return list(Review(read_history(text), **keywords).run(Player(parse_spec(bot), 1), Stopwatch(), 1))


def test_a_forgotten_mount_loses_its_coins():
    [turn] = review(f"{LAST_TURN}moves:\ntake 1 cw, end")
    # The mount pays 4, and the full loom would have scored 1.
    assert turn.loss == pytest.approx(4 - 1, abs=0.5)
    assert turn.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)
    assert "mount" in turn.best.words
    [mounted] = review(f"{LAST_TURN}moves:\ntake 1 cw, mount PK-fleur, end", latest=True)
    assert (mounted.loss, mounted.verdict) == (0, Verdict.SOUND)


@pytest.mark.parametrize(
    ("loss", "noise", "verdict"),
    [(0.7, 0, "sound"), (0.75, 0.7, "inaccuracy"), (1.5, 1, "mistake"), (3, 1, "blunder"), (5, 5, "sound")],
)
def test_a_loss_counts_only_beyond_the_noise(loss, noise, verdict):
    assert verdict_for(loss, noise, 3) == verdict


def test_a_turn_that_the_time_left_unjudged_is_skipped_and_not_sound():
    turns = review(finished("random", "expert"), "master:time=0.000001")
    assert {(turn.verdict, turn.best) for turn in turns} == {(Verdict.SKIPPED, None)}
    assert summarise(turns, 0).turn_count == 0


def test_a_turn_is_judged_on_what_its_mover_knew():
    texts = [MIDGAME.replace("?", face) + "moves:\ntake 2 cw, end" for face in ("?", "K", "square")]
    assert len({(turn.loss, turn.noise, turn.best.words) for text in texts for turn in review(text)}) == 1


def test_the_weaker_seat_loses_more_and_a_hidden_seat_is_skipped():
    turns = review(finished("random", "expert"))
    weak, strong = (summarise(turns, seat) for seat in range(2))
    assert weak.loss > 2 * strong.loss
    assert weak.luck == pytest.approx(-strong.luck)
    assert turns[-1].win_chances == [0, 1]
    seen = review(damask_ai.read(finished("random", "expert")).view(1).record())
    assert summarise(seen, 0).loss == weak.loss
    assert summarise(seen, 1).turn_count == 0


def test_luck_is_the_draws_and_averages_nothing():
    start = f"{WHOLE_MIDGAME}moves:\ndraw KP-shield\n"
    turns = [review(f"{start}{draw}")[0] for draw in damask_ai.read(start).legal_actions()[::2]]
    assert len({turn.loss for turn in turns}) == 1
    lucks = [turn.luck[0] for turn in turns]
    assert abs(statistics.fmean(lucks)) < max(lucks) - min(lucks)
    assert min(lucks) < 0 < max(lucks)


def test_the_command_reports_and_refuses():
    text = finished("novice", "club")
    report = json.loads(output("review", "-", "--bot", QUICK, "--seed", 1, "--seat", 1, "--json", stdin=text))
    assert [seat["loss"] for seat in report["seats"]] == [summarise(review(text), 0).loss, 0]
    assert "Better: " in output("review", "-", "--bot", QUICK, stdin=f"{LAST_TURN}moves:\ntake 1 cw, end")
    assert "standard input: there is no turn to review" in complaint("review", "-", stdin=MIDGAME)
    assert "--seat" in complaint("review", "-", "--seat", 3, stdin=text)
