"""Oh Hell: bid the tricks that you will take, then take exactly that many."""

from collections.abc import Mapping, Sequence

from damask_ai.plugin import Entry, Option, OwedDraws, RecordedGame, State
from damask_oh_hell import notation, rules, words
from damask_oh_hell.rules import Kind, unpack

DECK = 52
PLAYERS = Option("players", "Seats.", "3", (3, 6))
TRICKS = Option("tricks", "Cards in each hand; one card must be left to turn up.", "drawn at random", (1, 17))


class OhHell(RecordedGame):
    name = "oh-hell"
    title = "Oh Hell"
    summary = "Bid the tricks that you will take. Each trick scores 1, and an exact bid 10 more."
    options = (PLAYERS, TRICKS)

    def start(self, given: Mapping[str, Entry]) -> State:
        players, tricks = PLAYERS.number(given), 0
        if TRICKS.name in given:
            tricks = given[TRICKS.name].number(1, (DECK - 1) // players, f" with {players} players")
        return State(rules.RULES, rules.start(players, tricks))

    def option_values(self, state: State) -> Mapping[str, object]:
        tricks = unpack(state.data)["tricks"]
        return {PLAYERS.name: state.seat_count} | ({TRICKS.name: tricks} if tricks else {})

    def parse_move(self, state: State, text: str) -> Sequence[int]:
        return notation.parse(text)

    def notation(self, move: int) -> str:
        return notation.write(move)

    def refusal(self, state: State, move: int) -> str:
        return words.refusal(state, move)

    def plan_words(self, states: Sequence[State], moves: Sequence[int]) -> str:
        return " ".join(map(words.advice, states, moves))

    def events(self, states: Sequence[State], moves: Sequence[int]) -> list[str]:
        return [event for state, move in zip(states, moves, strict=False) for event in words.events(state, move)]

    def picture(self, state: State) -> str:
        return words.picture(state)

    def owed_draws(self, state: State) -> OwedDraws:
        table = unpack(state.data)
        if table["phase"] == Kind.DEAL:
            return OwedDraws("deal", 1, table["dealt"] % table["players"])
        return OwedDraws(Kind(table["phase"]).name.lower(), 1)

    def score_parts(self, state: State) -> list[dict[str, int]]:
        seats, scores = unpack(state.data)["seats"], state.standing()[0]
        return [
            {"tricks": seat["taken"], "exact bid": score - seat["taken"]}
            for seat, score in zip(seats, scores, strict=False)
        ]

    def blind_spot(self, state: State) -> str | None:
        if unpack(state.data)["seats"][state.mover]["hidden"]:
            return f"seat {state.mover + 1} is to move, but its own cards are given as ?; name them"
        return None

    def exploration(self, seat_count: int) -> float:
        return 0.5

    def action_space(self, start: State) -> int:
        return DECK + (DECK - 1) // start.seat_count + 1

    def action_numbers(self, view: State, actions: Sequence[int]) -> list[int]:
        """As OpenSpiel's own Oh Hell has them: the cards by rank and then suit, and then the bids."""
        return [
            DECK + subject if kind == Kind.BID else 4 * (subject % 16) + subject // 16
            for kind, subject in map(notation.split, actions)
        ]


GAME = OhHell()
