"""The calls that one client makes, and what each must come to."""

from collections import Counter

from google.protobuf.json_format import ParseDict

from damask_ai.v1 import engine_pb2 as pb
from tests.games_so_far import MIDGAME, finished

POSITION = {"text": MIDGAME}
# The load does not shrink it, so only a cancel ends it in time.
ENDLESS_BOT = "master:iterations=1000000000"


class WorkerLostError(Exception):
    pass


class Visitor:
    def __init__(self, driver, rng):
        self._driver, self._rng = driver, rng
        self._round, self._game = [], None
        self.done = Counter()
        """The errands that went as they should, by name."""
        self.internal_errors = 0

    def run_errand(self):
        self._round = self._round or self._rng.sample(ERRANDS, len(ERRANDS))
        errand = self._round.pop()
        try:
            errand(self)
        except WorkerLostError:
            self.internal_errors += 1
        else:
            self.done[errand.__name__] += 1

    def list_bots(self):
        (reply,) = self._ask("ListBots", {})
        assert "club" in [bot.name for bot in reply.bots]

    def play_turn(self):
        if self._game is None:
            options = {"players": str(self._rng.randint(2, 4))}
            self._game = self._ask("NewGame", {"options": options, "seed": self._seed()})[0].position.text
        request = {"position": {"text": self._game}, "bot": "club", "deal": True, "seed": self._seed()}
        (reply,) = self._ask("PlayTurn", request)
        assert reply.actions
        assert reply.position.text != self._game
        self._game = None if reply.awaiting.HasField("result") else reply.position.text

    def analyze(self):
        replies = self._ask("Analyze", {"position": POSITION, "bot": "master:time=0.1", "intervalSeconds": 0.02})
        assert [reply.final for reply in replies] == [False] * (len(replies) - 1) + [True]
        assert replies[-1].suggestions

    def review(self):
        request = {"position": {"text": finished("novice", "club")}, "bot": "master:iterations=20"}
        replies = self._ask("ReviewGame", request | {"seed": self._seed()})
        numbers = [reply.turn.number for reply in replies]
        assert numbers == list(range(1, replies[0].turn_count + 1)), numbers
        assert replies[-1].final

    def be_refused(self):
        method = self._rng.choice(["SuggestMoves", "Analyze"])
        assert not self._ask(method, {"position": POSITION, "bot": "nobody"}, "INVALID_ARGUMENT")

    def cancel(self):
        method, seconds = self._rng.choice(["SuggestMoves", "Analyze"]), self._rng.uniform(0, 0.3)
        replies = self._ask(method, {"position": POSITION, "bot": ENDLESS_BOT}, "CANCELLED", seconds)
        assert not any(reply.final for reply in replies)

    def _seed(self):
        return str(self._rng.getrandbits(32))

    def _ask(self, method, request, code="OK", cancel_after=None):
        outcome = self._driver.call(method, request, cancel_after=cancel_after)
        # A client also says INTERNAL of a reply that it cannot read.
        if outcome.code == "INTERNAL" and "worker" in outcome.message:
            raise WorkerLostError
        assert outcome.code == code, f"{method} gave {outcome.code}, not {code}: {outcome.message}"
        return [ParseDict(reply, getattr(pb, f"{method}Response")()) for reply in outcome.replies]


ERRANDS = (Visitor.list_bots, Visitor.play_turn, Visitor.analyze, Visitor.review, Visitor.be_refused, Visitor.cancel)
