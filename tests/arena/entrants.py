"""Python entrants that behave well and badly."""

import ctypes
import json
import os
import subprocess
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


class Keyed:
    """Writes down what it is given, and plays the action at `place`."""

    def __init__(self, place=0, label: str = "", is_bold=False, seed=None):
        self._place, self._given = place, [place, label, is_bold, seed]

    def choose(self, game, seconds_left):
        if path := os.environ.get("WITNESS_FILE"):
            with open(path, "a") as file:
                print(json.dumps([*self._given, seconds_left]), file=file)
        actions = game.legal_actions()
        return actions[self._place % len(actions)]


class Parent(First):
    """Starts a child in a session of its own. Both hold the arena's standard error open for as long as they live."""

    def __init__(self, stuck=False):
        self._is_stuck = stuck
        subprocess.Popen(["sleep", "600"], start_new_session=True)

    def choose(self, game):
        if self._is_stuck:
            print("thinking")
            ctypes.PyDLL(None).sleep(600)  # It keeps the GIL.
        return game.legal_actions()[0]
