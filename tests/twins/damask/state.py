"""A position. The bags are kept piece by piece, so that a piece lost or made by a move shows in a count."""

from dataclasses import dataclass

from .pieces import ALL_CUBES, HIDDEN, STANDARD_DECK, STANDARD_FAVOURS, heap

CHANCE = 0
GUILD = "guild"


@dataclass(frozen=True)
class Options:
    players: int = 2
    seasons: int = 3
    spokes: int = 13
    passes: int = 2
    deck: frozenset = STANDARD_DECK
    favour_mix: tuple = STANDARD_FAVOURS

    @property
    def solo(self):
        return self.players == 1

    @property
    def slots(self):
        return 4 if self.solo else 6

    def keywords(self):
        """The same options as keywords for `damask_ai.new_game`."""
        return vars(self) | {"deck": sorted(self.deck), "favour_mix": list(self.favour_mix)}


@dataclass
class Seat:
    coins: int = 3
    due: int = 0
    overstock: tuple = ()
    looms: tuple = ()
    favours: tuple = ()
    mounted: tuple = ()


@dataclass
class State:
    options: Options
    seats: dict  # By number, in playing order.
    guild: Seat  # Only its looms and mounted damasks are used, and only solo.
    to_spoke: int
    to_tax: int
    supply: tuple  # None marks an empty slot.
    cube_bag: tuple
    damask_bag: frozenset
    unseen_favours: tuple  # The faces of the pile and of every `?` together.
    phase: str = "setup"
    fashion_colours: tuple = ()
    fashion_patterns: tuple = ()
    season: int = 1
    wheel: tuple = ()
    turn: int | str = 1
    damask_discards: frozenset = frozenset()
    favour_discards: tuple = ()
    offer: str | None = None
    taxing: int | None = None
    reliefs: int = 0

    def copy(self):
        seats = {number: Seat(**vars(seat)) for number, seat in self.seats.items()}
        return State(**vars(self) | {"seats": seats, "guild": Seat(**vars(self.guild))})

    def favour_pile_size(self):
        return len(self.unseen_favours) - sum(seat.favours.count(HIDDEN) for seat in self.seats.values())


def new_state(options):
    return State(
        options=options,
        seats={number: Seat() for number in range(1, options.players + 1)},
        guild=Seat(),
        to_spoke=options.spokes,
        to_tax=options.passes,
        supply=(None,) * options.slots,
        cube_bag=ALL_CUBES,
        damask_bag=options.deck,
        unseen_favours=options.favour_mix,
    )


def view(state, viewer):
    state = state.copy()
    for number, seat in state.seats.items():
        if number != viewer:
            faces = [favour for favour in seat.favours if favour != HIDDEN]
            state.unseen_favours = heap((*state.unseen_favours, *faces))
            seat.favours = (HIDDEN,) * len(seat.favours)
    return state
