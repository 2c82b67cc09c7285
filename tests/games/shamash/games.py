"""Games of Shamash for the tests."""

import damask_ai
from tests.twins.shamash.game import TABLE, Twin

IN_ORDER = "deal 0 1 2 3 4 5 6 7 8 9 10"
PLAIN_DRAFT = ", ".join(f"peek, slot 0, take {slot}" for slot in (1, 6, 2, 7, 3, 8, 4, 9))
HIDDEN_GIVE = "flip, slot 8, slot 9, take 9, peek, slot 10, take 1, take 2, swap-hand, slot 5, give {}, down"


def game_file(*moves, keys=""):
    return f"game: shamash\n{keys}\nmoves:\n" + "\n".join(moves)


def game(*moves, keys=""):
    return damask_ai.read(game_file(*moves, keys=keys))


def random_options(rng):
    options = {
        "shamash_card": rng.choice(["centre", "last-played"]),
        "shamash_needs_eight": rng.choice(["on", "off"]),
        "swap_facing": rng.choice(["choose", "keep"]),
        "lighting_first": rng.choice([1, 2]),
    }
    return {**options, "cards": TABLE if rng.random() < 0.4 else [_random_row(rng) for _ in TABLE]}


def _random_row(rng):
    measure = rng.choice(["total", "lead", "ended", "ones", "kinds", "held", "centre"])
    target = rng.randint(6, 10) if measure == "total" else rng.randint(-1, 3)
    lit, hand, shamash, handle = (rng.randint(0, 15) for _ in range(4))
    return f"{rng.randint(0, 3)} {lit} {hand} {shamash} {measure} {rng.choice(['==', '<=', '>='])} {target} {handle}"


def in_step(rng, options):
    """The engine's game and the twin's, after each move of a random game that is rich in hand swaps."""
    keys = "".join(f"{key}: {', '.join(value) if key == 'cards' else value}\n" for key, value in options.items())
    played, twin = game(keys=keys), Twin(**options)
    while twin.legal:
        move = "swap-hand" if "swap-hand" in twin.legal and rng.random() < 0.4 else rng.choice(twin.legal)
        played.push(move)
        twin.push(move)
        yield played, twin
