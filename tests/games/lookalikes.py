"""For each game with cards in hand: two games that look alike to the seat that is to move, and one that does not."""

from typing import NamedTuple

from damask_ai.v1 import engine_pb2 as pb
from tests.games.asara import games as asara
from tests.games.shamash import games as shamash


class Lookalikes(NamedTuple):
    seat: int
    alike: tuple[str, str]
    unlike: str
    turn: str
    """A turn that the seat may play."""
    refused: str
    """An action that the next seat may not play after it."""
    openspiel: str

    def same(self, ask, more=""):
        first, second = (ask(pb.Position(text=f"{text}\n{more}")) for text in self.alike)
        return first == second


# Seat 2 has seen cards 8, 9, 10 and 1. The other cards lie elsewhere, and seat 1 has given another.
SHAMASH = Lookalikes(
    seat=2,
    alike=(
        shamash.game_file(shamash.IN_ORDER, shamash.HIDDEN_GIVE.format(9)),
        shamash.game_file("deal 7 1 6 5 0 3 2 4 8 9 10", shamash.HIDDEN_GIVE.format(6)),
    ),
    unlike=shamash.game_file("deal 10 1 2 3 4 5 6 7 8 9 0", shamash.HIDDEN_GIVE.format(9)),
    turn="take 8, swap-table 3 10",
    refused="swap-hand 3 give 0",
    openspiel="damask_ai_shamash",
)
# Seat 1 holds the same buyers in each. The other hands differ, and so do the buyers that lie face down.
ASARA = Lookalikes(
    seat=1,
    alike=(
        asara.game_file("AABBCDEE AACCDDEE ABCDEABC", asara.FACE_DOWN.format("A C", "B")),
        asara.game_file("AABBCDEE CCCCCCDE DDDDEEEE", asara.FACE_DOWN.format("D E", "E")),
    ),
    unlike=asara.game_file("BBBBBDEE AACCDDEE ABCDEABC", asara.FACE_DOWN.format("A C", "B")),
    turn="send bank A, cash 12",
    refused="send caliph B",
    openspiel="damask_ai_asara(players=3)",
)
