"""The true game. Seats count from 1, and chance is seat 0."""

from itertools import combinations

from tests.twins.asara.towers import PRICES, SUPPLY, can_use, colour, price, prizes_of, shape, steps, without

MARKETS = ["bases", "trunks", "windows", "turrets"]


class Twin:
    def __init__(
        self,
        players=2,
        free_pairs="no",
        tallest_points=(5, 4),
        bank_spaces=(12, 10, 8),
        gold_mix=(1, 1, 1, 1),
        market_size=9,
    ):
        self.seats = range(1, players + 1)
        self.free_pairs, self.tallest_points = free_pairs == "yes", tallest_points
        self.bank_spaces, self.market_size = bank_spaces, market_size
        self.hand_size = {2: 9, 3: 8, 4: 7}[players]
        self.piles = {
            f"{form}s": [f"{hue}-{form}{'-gold' * (copy < gold)}" for hue in PRICES for copy in range(copies)]
            for (form, copies), gold in zip(SUPPLY.items(), gold_mix, strict=True)
        }
        self.shown = {market: [] for market in MARKETS}
        self.coins = {seat: 19 + seat for seat in self.seats}
        self.prestige = dict.fromkeys(self.seats, 0)
        self.stocks, self.towers, self.views = ({seat: [] for seat in self.seats} for _ in range(3))
        self.year, self.patron, self.area, self.to_build = 1, 1, None, 0
        self.gather()

    def gather(self):
        self.deck = list("ABCDE" * 9)
        self.hands, self.face_down = ({seat: [] for seat in self.seats} for _ in range(2))
        self.lacks = {seat: set() for seat in self.seats}
        self.face_up, self.colours = [], {}
        self.empty = {market: [0] * 4 for market in MARKETS}
        self.empty |= {"circle": [*range(1, 8)], "bank": [*self.bank_spaces], "spies": [3, 5], "caliph": [0]}
        self.phase, self.turn = "deal", self.patron

    @property
    def mover(self):
        return {"deal": 0, "over": None}.get(self.phase, self.turn)

    def draws(self):
        """Each as often as there are pieces for it."""
        for market in MARKETS:
            if len(self.shown[market]) < self.market_size and self.piles[market]:
                return [f"section {section}" for section in self.piles[market]]
        return [f"buyer {buyer}" for buyer in self.deck]

    def legal(self):
        if self.phase == "deal":
            return sorted(set(self.draws()))
        if self.phase == "send":
            return sorted(self.sends(self.hands[self.turn]))
        if self.phase == "choose":
            return sorted(self.choices(self.area))
        return sorted(steps(self.to_build, self.stocks[self.turn], self.towers[self.turn])) if self.to_build else []

    def sends(self, hand):
        found = {f"send coffer {buyer}" for buyer in hand}
        for area, spaces in self.empty.items():
            if not spaces or (area != "caliph" and not self.choices(area)):
                continue
            wanted = self.colours.get(area)
            found |= {f"send {area} {buyer}" for buyer in hand if wanted in (None, buyer)}
            if wanted and (self.free_pairs or wanted not in hand):
                found |= {f"send {area} {one} {other}" for one, other in combinations(sorted(hand), 2)}
        return found

    def choices(self, area):
        coins, spaces = self.coins[self.turn], self.empty[area]
        if area in MARKETS:
            return {f"buy {section}" for section in self.shown[area] if price(section) <= coins}
        if area == "bank":
            return {f"cash {space}" for space in spaces}
        if area == "spies":
            piled = {section for pile in self.piles.values() for section in pile}
            return {f"bribe {cost} {section}" for cost in spaces for section in piled if cost + price(section) <= coins}
        colours = [colour(tower[0]) for tower in self.towers[self.turn]]
        counts = [count for count in range(1, 8) if any(count <= plot <= coins for plot in spaces)]
        return {f"build {count}" for count in counts if can_use(count, self.stocks[self.turn], colours)}

    def push(self, move):
        verb, *words = move.split()
        owner = next(seat for seat in self.seats if len(self.hands[seat]) < self.hand_size) if verb == "buyer" else None
        masked = move
        if verb == "buyer":
            masked = "buyer ?"
        elif verb == "send" and (len(words) == 3 or words[0] == "coffer"):
            masked = f"send {words[0]}" + " ?" * len(words[1:])
        for seat in self.seats:
            self.views[seat].append(move if seat == (owner or self.turn) else masked)
        getattr(self, verb)(*words)

    def section(self, section):
        self.piles[f"{shape(section)}s"].remove(section)
        self.shown[f"{shape(section)}s"].append(section)

    def buyer(self, buyer):
        self.deck.remove(buyer)
        next(hand for hand in self.hands.values() if len(hand) < self.hand_size).append(buyer)
        if all(len(hand) == self.hand_size for hand in self.hands.values()):
            self.phase = "send"

    def send(self, area, *buyers):
        self.hands[self.turn] = without(self.hands[self.turn], *buyers)
        if area == "coffer" or len(buyers) == 2:
            self.face_down[self.turn] += buyers
        else:
            self.face_up += buyers
            self.colours[area] = buyers[0]
        if len(buyers) == 2 and not self.free_pairs:
            self.lacks[self.turn].add(self.colours[area])
        self.phase, self.area = "choose", area
        if area == "coffer":
            self.coins[self.turn] += 5
            self.end_turn()
        if area == "caliph":
            self.empty[area].pop()
            self.patron = self.turn
            self.end_turn()

    def buy(self, section):
        self.empty[self.area].pop()
        self.shown[self.area].remove(section)
        self.acquire(section, price(section))

    def bribe(self, cost, section):
        self.empty["spies"].remove(int(cost))
        self.piles[f"{shape(section)}s"].remove(section)
        self.acquire(section, int(cost) + price(section))

    def acquire(self, section, cost):
        self.coins[self.turn] -= cost
        self.stocks[self.turn].append(section)
        self.end_turn()

    def cash(self, coins):
        self.empty["bank"].remove(int(coins))
        self.coins[self.turn] += int(coins)
        self.end_turn()

    def build(self, count):
        plot = min(plot for plot in self.empty["circle"] if plot >= int(count))
        self.empty["circle"].remove(plot)
        self.coins[self.turn] -= plot
        self.phase, self.to_build = "build", int(count)

    def found(self, base, turret):
        self.towers[self.turn].append([base, turret])
        self.use(base, turret)

    def add(self, section, number):
        self.towers[self.turn][int(number) - 1].insert(-1, section)
        self.use(section)

    def use(self, *sections):
        self.stocks[self.turn] = without(self.stocks[self.turn], *sections)
        self.prestige[self.turn] += len(sections)
        self.to_build -= len(sections)
        if not self.to_build:
            self.end_turn()

    def end_turn(self):
        clockwise = [*self.seats[self.turn :], *self.seats[: self.turn]]
        if holders := [seat for seat in clockwise if self.hands[seat]]:
            self.phase, self.turn = "send", holders[0]
            return
        for seat, towers in self.towers.items():
            gold = [section for tower in towers for section in tower if section.endswith("gold")]
            self.prestige[seat] += len(towers) + len(gold) + (seat == self.patron)
        if self.year == 4:
            self.phase = "over"
            return
        self.year += 1
        self.coins = {seat: coins + 20 for seat, coins in self.coins.items()}
        self.gather()

    def score(self, seat):
        prizes = prizes_of(seat, self.towers, self.tallest_points)
        return {"prestige": self.prestige[seat], **prizes, "coins": self.coins[seat] // 10}

    def winners(self):
        totals = {seat: sum(self.score(seat).values()) for seat in self.seats}
        return [seat for seat, total in totals.items() if total == max(totals.values()) and self.phase == "over"]


def random_game(rng):
    twin = Twin()
    while twin.mover is not None:
        twin.push(rng.choice(twin.draws() if twin.mover == 0 else twin.legal()))
    return twin.winners()
