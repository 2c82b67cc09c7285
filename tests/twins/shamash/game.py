"""The true game. A turn is a generator that yields the legal moves and is sent the choice."""

import operator

TABLE = (
    "0 0 3 5 total == 8 3",
    "0 0 3 5 lead <= -1 3",
    "1 1 2 4 ended == 0 3",
    "1 1 2 4 ended == 1 2",
    "1 1 2 4 ones >= 2 3",
    "1 1 2 4 kinds >= 3 3",
    "1 1 2 4 held >= 1 2",
    "2 2 1 3 lead >= 1 2",
    "2 2 1 3 total >= 9 3",
    "2 2 1 3 centre <= 1 2",
    "3 3 0 2 lead == 0 4",
)
COLUMNS = ("candles", "lit", "hand", "shamash", "measure", "relation", "target", "handle")
RELATIONS = {"==": operator.eq, "<=": operator.le, ">=": operator.ge}
HANDLE = {1: 0, 2: 10}
COVERED = (0, 5, 10)


def read_row(row):
    return {
        column: word if column in ("measure", "relation") else int(word)
        for column, word in zip(COLUMNS, row.split(), strict=True)
    }


class Twin:
    """`mover` is a seat, 0 for chance or None. `views` has the moves that each seat, and onlooker 0, has seen."""

    def __init__(
        self, cards=TABLE, shamash_card="centre", shamash_needs_eight="on", swap_facing="choose", lighting_first=1
    ):
        self.cards = [read_row(row) for row in cards]
        self.shamash_card, self.needs_eight = shamash_card, shamash_needs_eight == "on"
        self.swap_facing, self.lighting_first = swap_facing, lighting_first
        self.line, self.face_up = {}, set()
        self.hands, self.played, self.last_player = {1: [], 2: []}, {1: [], 2: []}, None
        self.views = {0: [], 1: [], 2: []}
        self.mover, self._flow = 0, self._game()
        self.legal = next(self._flow)

    def push(self, move):
        assert move in self.legal, move
        word = move.split()[0]
        for viewer, seen in self.views.items():
            is_secret = word == "deal" or (word == "give" and viewer != self.mover)
            seen.append(f"{word} ?" if is_secret else move)
        self.legal = self._flow.send(move)

    def _show(self, card, *viewers):
        for viewer in viewers or self.views:
            self.views[viewer].append(f"see {card}")

    def _pick(self, word, operands):
        move = yield [f"{word} {operand}" for operand in sorted(operands)]
        return int(move.split()[1])

    def _game(self):
        for slot in range(11):
            self.line[slot] = yield from self._pick("deal", set(range(11)) - set(self.line.values()))
        for seat in (1, 2) * 4:
            self.mover = seat
            yield from self._drafting_turn()
        for seat in (self.lighting_first, 3 - self.lighting_first) * 4:
            self.mover = seat
            card = yield from self._pick("play", self.hands[self.mover])
            self.hands[self.mover].remove(card)
            self.played[self.mover].append(card)
            self.last_player = self.mover
            if self.total() >= 8:
                break
        for slot in COVERED:
            self._show(self.line[slot])
        self.mover = None
        yield []

    def _drafting_turn(self):
        actions = {"peek": self._peek, "flip": self._flip, "swap-table": self._swap_table, "swap-hand": self._swap_hand}
        may_take = may_act = True
        while may_take or may_act:
            takes = [f"take {slot}" for slot in self.line if may_take and slot not in COVERED]
            others = [name for name in actions if may_act and (name != "swap-hand" or self.hands[self.mover])]
            move = yield takes + others
            if move in takes:
                may_take, slot = False, int(move.split()[1])
                self.face_up.discard(slot)
                self._receive(self.line.pop(slot))
            else:
                may_act = False
                yield from actions[move]()

    def _receive(self, card):
        self.hands[self.mover].append(card)
        self._show(card, self.mover)

    def _swappable(self):
        return [slot for slot in self.line if slot != HANDLE[3 - self.mover]]

    def _pair(self, slots):
        first = yield from self._pick("slot", sorted(slots)[:-1])
        second = yield from self._pick("slot", [slot for slot in slots if slot > first])
        return first, second

    def _peek(self):
        slot = yield from self._pick("slot", self.line)
        self._show(self.line[slot], self.mover)

    def _flip(self):
        for slot in (yield from self._pair(self.line)):
            self.face_up ^= {slot}
            self._show(self.line[slot])

    def _swap_table(self):
        first, second = yield from self._pair(self._swappable())
        self.line[first], self.line[second] = self.line[second], self.line[first]
        self.face_up = {{first: second, second: first}.get(slot, slot) for slot in self.face_up}

    def _swap_hand(self):
        slot = yield from self._pick("slot", self._swappable())
        card = yield from self._pick("give", self.hands[self.mover])
        if self.swap_facing == "choose":
            self.face_up.discard(slot)
            if (yield ["up", "down"]) == "up":
                self.face_up.add(slot)
        self.hands[self.mover].remove(card)
        self._receive(self.line[slot])
        self.line[slot] = card
        if slot in self.face_up:
            self._show(card, 0, 3 - self.mover)

    def _column(self, name, cards):
        return [self.cards[card][name] for card in cards]

    def total(self):
        return sum(self._column("candles", self.played[1] + self.played[2]))

    def score(self, seat):
        own, other = self._column("candles", self.played[seat]), self._column("candles", self.played[3 - seat])
        measures = {
            "total": self.total(),
            "lead": sum(own) - sum(other),
            "ended": int(self.last_player == seat),
            "ones": own.count(1),
            "kinds": len(set(own)),
            "held": len(self.hands[seat]),
            "centre": self.cards[self.line[5]]["candles"],
        }
        goal = self.cards[self.line[HANDLE[seat]]]
        is_met = RELATIONS[goal["relation"]](measures[goal["measure"]], goal["target"])
        blue = 0
        if self.last_player == seat and (self.total() >= 8 or not self.needs_eight):
            blue = self.cards[self.line[5] if self.shamash_card == "centre" else self.played[seat][-1]]["shamash"]
        return {
            "lit": sum(self._column("lit", self.played[seat])),
            "hand": sum(self._column("hand", self.hands[seat])),
            "handle": goal["handle"] if is_met else 0,
            "shamash": blue,
        }


def random_game(rng, **options):
    twin = Twin(**options)
    while twin.legal:
        twin.push(rng.choice(twin.legal))
    return [sum(twin.score(seat).values()) for seat in (1, 2)]
