"""Requests from games, and suggestions from replies. Except for a review, only the mover's view is sent."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from damask_ai.bot import Actions as Actions
from damask_ai.bot import Suggestion, action_texts, suggestion_from
from damask_ai.bots.catalogue import rest_of_turn
from damask_ai.bots.game_clock import GameClock
from damask_ai.bots.spec import split_spec
from damask_ai.errors import BotSpecError, IllegalActionError
from damask_ai.game import Action, Game, history_of
from damask_ai.limits import MAX_SEED
from damask_ai.seeds import checked_seed
from damask_ai.v1 import engine_pb2 as pb


class Requests:
    """Those of one bot."""

    def __init__(self, spec: str | None, seed: int | None) -> None:
        if seed is not None and not 0 <= checked_seed(seed) <= MAX_SEED:
            raise ValueError(f"seed: got {seed}, but a server takes 0 to 2^53 - 1")
        self.spec, self.seed = spec or "", seed
        try:
            self.clock = GameClock(split_spec(self.spec)[1])
        except BotSpecError:
            self.clock = GameClock({})  # The server explains what is wrong with the spec.

    def spec_at(self, spent: float, clock: float | None) -> str:
        return rest_of_turn(*split_spec(self.spec), spent, clock) if spent or clock is not None else self.spec

    def question(self, game: Game, top: int | None, allow: Actions, avoid: Actions) -> dict[str, Any]:
        """The fields that `SuggestMoves` and `Analyze` share."""
        named = {"allow": _actions(allow), "avoid": _actions(avoid)}
        spec = self.spec_at(0, self.clock.left(history_of(game)))
        return {"position": _view(game), "bot": spec, "seed": self.seed, "top": top, **named}

    def review(self, game: Game) -> pb.ReviewGameRequest:
        position = pb.Position(text=history_of(game).untagged().record())
        return pb.ReviewGameRequest(position=position, bot=self.spec, seed=self.seed)


class Turn:
    """A turn takes one call more for each draw that the game makes within it. They share the spec's `time`."""

    def __init__(self, requests: Requests, game: Game) -> None:
        self._requests, self._game, self._seat = requests, game, game.to_move
        self._started = time.monotonic()
        self.played: list[Action] = []
        self.goes_on = True

    @contextmanager
    def asking(self) -> Iterator[pb.PlayTurnRequest]:
        """Gives the next request. The bot's game clock runs during the block."""
        spent = time.monotonic() - self._started if self.played else 0
        with self._requests.clock.running(history_of(self._game)) as left:
            spec = self._requests.spec_at(spent, left)
            yield pb.PlayTurnRequest(
                position=_view(self._game), bot=spec, seed=self._requests.seed, form=pb.POSITION_FORM_NONE
            )

    def take(self, reply: pb.PlayTurnResponse) -> None:
        if not reply.actions:
            raise IllegalActionError("the server's turn has no action")
        for action in reply.actions:
            self._game.push(action.text)
            self.played.append(Action(action.text))
        self.goes_on = not reply.turn_ended and self._game.to_move == self._seat


def suggestions(plans: Sequence[pb.Suggestion]) -> list[Suggestion]:
    return [suggestion_from(plan) for plan in plans]


def _view(game: Game) -> pb.Position:
    history = history_of(game)
    return pb.Position(text=history.view(history.movers_view().mover).untagged().position())


def _actions(actions: Actions) -> list[pb.Action]:
    return [pb.Action(text=text) for text in action_texts(actions)]
