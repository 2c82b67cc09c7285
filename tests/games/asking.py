"""What the tests of several games ask of one."""

from damask_ai.game import history_of


def listed(game):
    """The legal actions, in the engine's order."""
    return list(map(str, game.legal_actions()))


def legal(game, prefix=""):
    return sorted(text for text in listed(game) if text.startswith(prefix))


def after(game, moves):
    for move in moves.split(", "):
        game.push(move)
    return game


def moves_of(game):
    history = history_of(game)
    return [history.game_type.notation(move) for move in history.moves]
