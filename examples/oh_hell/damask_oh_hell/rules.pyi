from enum import IntEnum
from typing import TypedDict, type_check_only

RULES: object

class Kind(IntEnum):
    TRICKS = 0
    DEALER = 1
    DEAL = 2
    TRUMP = 3
    BID = 4
    PLAY = 5
    OVER = 6

@type_check_only
class Seat(TypedDict):
    hand: int
    hidden: int
    lacks: int
    bid: int
    taken: int
    card: int

@type_check_only
class Table(TypedDict):
    unseen: int
    gone: int
    players: int
    tricks: int
    phase: int
    mover: int
    dealer: int
    trump: int
    dealt: int
    left: int
    leader: int
    winner: int
    seats: list[Seat]

def start(players: int, tricks: int) -> bytes:
    """With 0 tricks, their number is the first draw."""

def unpack(data: bytes) -> Table: ...
