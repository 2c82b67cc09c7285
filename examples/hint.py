"""Prints the best plans for the position in a game file: python examples/hint.py FILE."""

import sys

import damask_ai

game = damask_ai.load(sys.argv[1])
for plan in damask_ai.Bot().suggest(game):
    print(f"{plan.win_chance:4.0%}  {plan.words}")
