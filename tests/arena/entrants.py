"""Python entrants that behave well and badly."""

import json
import os
import time


class First:
    def choose(self, game):
        print("What an entrant prints is no part of its answer.")
        return game.legal_actions()[0]


class Illegal:
    def choose(self, game):
        return "<b>flip the table</b>"


class Silent:
    def choose(self, game):
        return ""


class Raises:
    def choose(self, game):
        return 1 / 0


class Dies:
    def choose(self, game):
        os._exit(7)


class Hangs:
    def choose(self, game):
        print("thinking")
        time.sleep(3600)


class NoMethod:
    pass


class Witness(First):
    """Writes down all that it is shown."""

    def choose(self, game):
        with open(os.environ["WITNESS_FILE"], "a") as file:
            print(json.dumps([os.getpid(), game.to_move, game.record()]), file=file)
        return game.legal_actions()[0]
