"""The game that one request is about, with the fields that methods treat alike: seat, viewer, seed, deal and form."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.message import Message

from damask_ai.errors import IllegalActionError, InputError, NoDecisionError, quote
from damask_ai.fastcore.state import CHANCE_MOVER, NO_MOVER, Streams
from damask_ai.games.history import History
from damask_ai.limits import MAX_MOVES, MAX_SEED
from damask_ai.seeds import checked_seed
from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers import messages

_FORMS = frozenset(pb.PositionForm.values())


class RequestedGame:
    """Seats count from 0 here, as in `History`."""

    def __init__(self, request: Message, history: History | None = None) -> None:
        """`history` stands in for the request's `position`."""
        given = {field.name: value for field, value in request.ListFields()}
        self.history = history or messages.read_position(given.get("position") or pb.Position())
        self._start = len(self.history.moves)
        self.seat, self.viewer = self._read_seat(given, "seat"), self._read_seat(given, "viewer")
        if given.get("seed", 0) > MAX_SEED:
            raise InputError(f"seed: got {given['seed']}, but it must be below 2^53")
        self.seed = checked_seed(given.get("seed"))
        self.form: int = given.get("form", pb.POSITION_FORM_UNSPECIFIED)
        if self.form not in _FORMS:
            raise InputError(f"form: {self.form} is not a known form")
        self._streams: Streams | None = None
        self._deals = bool(given.get("deal"))
        if self._deals:
            self.history.require_dealable()
        self._deal()

    def _read_seat(self, given: dict[str, Any], field: str) -> int | None:
        seats = self.history.state.seat_count
        if field in given and not 1 <= given[field] <= seats:
            raise InputError(f"{field}: got {given[field]}, but it must be {'1' if seats == 1 else f'1 to {seats}'}")
        return given[field] - 1 if field in given else None

    def _deal(self) -> None:
        if self._deals and self.history.state.mover == CHANCE_MOVER:
            if self._streams is None:
                # As `damask_ai.read` does, from the position that came; most turns never need it.
                came = self.history.copy()
                came.truncate(self._start)
                self._streams = came.streams(self.seed)
            self.history.deal(self._streams)

    def check_seat(self) -> None:
        mover = self.history.state.mover
        if self.seat is not None and mover != self.seat:
            instead = {NO_MOVER: "the game is over", CHANCE_MOVER: "a draw is awaited"}
            raise NoDecisionError(
                f"seat: got {self.seat + 1}, but {instead.get(mover, f'seat {mover + 1} is to move')}"
            )

    def push(self, move: int) -> None:
        """Makes a move, and the draws after it if the server deals."""
        self.history.append(move)
        self._deal()

    def apply(self, actions: Sequence[pb.Action]) -> None:
        if len(actions) > MAX_MOVES:
            raise InputError(f"actions: got {len(actions):,}, more than the limit of {MAX_MOVES:,}")
        for index, action in enumerate(actions):
            previous = actions[index - 1] if index else None
            for move in messages.read_action(self.history, action, f"actions[{index}]", previous):
                if self.history.state.mover >= 0:
                    self.check_seat()
                with messages.blaming(f"actions[{index}]"):
                    self._push_discreetly(move)
            if len(self.history.moves) > MAX_MOVES:
                raise InputError(f"actions: the game would have more moves than the limit of {MAX_MOVES:,}")

    def _push_discreetly(self, move: int) -> None:
        """A refusal may name what the mover holds, so a viewer gets the refusal that its own view gives."""
        if self.viewer is not None and self.history.state.after(move) is None:
            self.seen().append(move)
            notation = quote(self.history.game_type.notation(move))
            raise IllegalActionError(f"{notation} is not legal, for a reason that seat {self.viewer + 1} cannot see")
        self.push(move)

    def seen(self) -> History:
        """All that a reply may be made from."""
        return self.history if self.viewer is None else self.history.view(self.viewer)

    def seen_with_choices(self) -> History:
        """The same, for a reply that tells what the mover could do."""
        self.check_seat()
        seen = self.seen()
        mover = seen.state.mover
        if self.viewer not in (None, mover) and mover >= 0 and seen.game_type.blind_spot(seen.state):
            raise NoDecisionError(f"viewer: seat {mover + 1} is to move, and its choices would give away its secrets")
        return seen

    def write_outcome(self, reply: pb.ApplyActionsResponse | pb.PlayTurnResponse) -> tuple[History, Sequence[int]]:
        """Fills in what has happened since the request's position. Returns the game as `aligned_view` does."""
        seen, places = self.history.aligned_view(self.viewer)
        messages.write_position(seen, reply.position, self.form)
        reply.awaiting.CopyFrom(messages.awaiting(seen))
        messages.write_events(seen, places[self._start], reply)
        return seen, places
