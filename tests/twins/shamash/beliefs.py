"""Exact odds from a seat's view, by Bayes' rule, one move at a time, against an opponent who chooses at random.

A world says what is in each slot and in the opponent's hand. None stands for a card that has not been seen.
"""

from collections import Counter
from fractions import Fraction


class Beliefs:
    def __init__(self):
        self.worlds = Counter({((None,) * 11, ()): Fraction(1)})
        self.unseen = set(range(11))

    def _update(self, successors):
        before, self.worlds = self.worlds, Counter()
        for (line, hand), odds in before.items():
            for new_line, new_hand, likelihood in successors(list(line), list(hand)):
                self.worlds[tuple(new_line), tuple(sorted(new_hand, key=str))] += odds * likelihood

    def _likelihood(self, held, card):
        if held is None and card in self.unseen:
            return Fraction(1, len(self.unseen))
        return Fraction(held == card)

    def see(self, slot, card):
        def successors(line, hand):
            if likelihood := self._likelihood(line[slot], card):
                yield [*line[:slot], card, *line[slot + 1 :]], hand, likelihood

        self._update(successors)
        self.unseen.discard(card)

    def lay(self, slot, card):
        self._update(lambda line, hand: [([*line[:slot], card, *line[slot + 1 :]], hand, 1)])

    def swap(self, first, second):
        order = [{first: second, second: first}.get(slot, slot) for slot in range(11)]
        self._update(lambda line, hand: [([line[slot] for slot in order], hand, 1)])

    def rival_takes(self, slot):
        self._update(lambda line, hand: [(line, [*hand, line[slot]], 1)])

    def rival_swaps(self, slot):
        def successors(line, hand):
            for index, card in enumerate(hand):
                yield [*line[:slot], card, *line[slot + 1 :]], [*hand[:index], line[slot], *hand[index + 1 :]], 1

        self._update(successors)

    def rival_plays(self, card):
        def successors(line, hand):
            for index, held in enumerate(hand):
                if likelihood := self._likelihood(held, card):
                    yield line, hand[:index] + hand[index + 1 :], likelihood

        self._update(successors)
        self.unseen.discard(card)

    def odds(self, place):
        """Of each card's being in a slot, or in the opponent's "hand"."""
        found, total = Counter(), self.worlds.total()
        for (line, hand), weight in self.worlds.items():
            for held in hand if place == "hand" else [line[place]]:
                for card in range(11):
                    found[card] += weight / total * self._likelihood(held, card)
        return +found


def beliefs_after(moves, seat, lighting_first=1):
    """`moves` is a seat's view after the deal. It must end with a finished ply and all that the ply showed."""
    beliefs, queue, done = Beliefs(), list(moves), 0

    def operand():
        return int(queue.pop(0).split()[1])

    while queue:
        is_own = (done // 2 % 2 + 1 if done < 16 else (done + lighting_first - 1) % 2 + 1) == seat
        done += 1
        word = queue[0].split()[0]
        if word == "play":
            card = operand()
            if not is_own:
                beliefs.rival_plays(card)
            for slot in (0, 5, 10) if queue[:1] and queue[0].startswith("see") else ():
                beliefs.see(slot, operand())
            continue
        if word != "take":
            queue.pop(0)
        slot = operand()
        if word == "swap-table":
            beliefs.swap(slot, operand())
        elif word == "flip":
            for each in (slot, operand()):
                beliefs.see(each, operand())
        elif word == "swap-hand":
            _hand_swap(beliefs, queue, slot, is_own)
        elif is_own:
            beliefs.see(slot, operand())
        elif word == "take":
            beliefs.rival_takes(slot)
    return beliefs


def _hand_swap(beliefs, queue, slot, is_own):
    given = queue.pop(0).split()[1]
    if queue[:1] in (["up"], ["down"]):
        queue.pop(0)
    if not is_own:
        beliefs.rival_swaps(slot)
    if queue[:1] and queue[0].startswith("see"):
        beliefs.see(slot, int(queue.pop(0).split()[1]))
    if is_own:
        beliefs.lay(slot, int(given))
