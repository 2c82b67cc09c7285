import damask_ai

INNS = "inns-cathedrals: on"
TRADERS = "traders-builders: on"


def game_file(moves, *options):
    return "\n".join(["game: carcassonne", *options, "moves:", moves])


def played(moves, *options):
    return damask_ai.read(game_file(moves, *options))
