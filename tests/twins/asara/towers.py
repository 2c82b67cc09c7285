"""Sections, what a stock can be built into, and the final prizes. A tower is a list of sections, base first."""

import math

PRICES = {"brown": 3, "green": 4, "red": 5, "black": 6, "white": 8}
PRIZES = {"brown": (4, 2), "green": (6, 3), "red": (8, 4), "black": (10, 5), "white": (12, 6)}
SUPPLY = {"base": 4, "trunk": 4, "window": 5, "turret": 4}


def colour(section):
    return section.split("-")[0]


def shape(section):
    return section.split("-")[1]


def price(section):
    return PRICES[colour(section)]


def can_use(count, stock, tower_colours):
    sums = {0}
    for hue in PRICES:
        shapes = [shape(section) for section in stock if colour(section) == hue]
        fewest, most = 0 if hue in tower_colours else 1, min(shapes.count("base"), shapes.count("turret"))
        middles = shapes.count("trunk") + shapes.count("window")
        own = {0} | {2 * k + j for k in range(fewest, most + 1) for j in range(middles + 1)}
        sums = {before + more for before in sums for more in own}
    return count in sums


def without(stock, *sections):
    rest = list(stock)
    for section in sections:
        rest.remove(section)
    return rest


def steps(count, stock, towers):
    colours = [colour(tower[0]) for tower in towers]
    for section in set(stock):
        if shape(section) == "base" and count >= 2:
            for top in set(stock):
                fits = shape(top) == "turret" and colour(top) == colour(section)
                if fits and can_use(count - 2, without(stock, section, top), [*colours, colour(top)]):
                    yield f"found {section} {top}"
        if shape(section) in ("trunk", "window"):
            for number, hue in enumerate(colours, 1):
                if hue == colour(section) and can_use(count - 1, without(stock, section), colours):
                    yield f"add {section} {number}"


def contest(entrants, prizes, seat):
    """What the seat wins. An entrant is its seat and its size."""
    sizes = sorted({size for _, size in entrants}, reverse=True)
    firsts, seconds = ([owner for owner, size in entrants if [size] == sizes[place : place + 1]] for place in (0, 1))
    if len(firsts) > 1:
        return firsts.count(seat) * math.ceil(sum(prizes) / len(firsts))
    return firsts.count(seat) * prizes[0] + sum(math.ceil(prizes[1] / len(seconds)) for each in seconds if each == seat)


def prizes_of(seat, towers, tallest_points):
    """`towers` has each seat's."""
    standing = [(owner, tower) for owner, own in towers.items() for tower in own]
    won = {
        hue: contest([(owner, len(tower)) for owner, tower in standing if colour(tower[0]) == hue], prizes, seat)
        for hue, prizes in PRIZES.items()
    }
    won["tallest"] = contest([(owner, len(tower)) for owner, tower in standing], tallest_points, seat)
    won["most_towers"] = contest([(owner, len(own)) for owner, own in towers.items() if own], (12, 6), seat)
    return won
