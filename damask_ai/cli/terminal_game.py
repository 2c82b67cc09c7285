"""A game at the terminal: the prompt of `damask-ai play`."""

import contextlib
import sys
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

from rich.console import Console
from rich.text import Text

from damask_ai.bot import Bot, Suggestion
from damask_ai.cli.suggest import paragraph
from damask_ai.errors import quote
from damask_ai.game import Game, history_of
from damask_ai.games.gamefile import tidy
from damask_ai.games.history import History

HELP = """\
Type an action, or several with commas between them. Or:
  moves [WORD]  list the legal actions, or those that start with WORD
  hint          the three best plans; then 1, 2 or 3 plays one
  undo          take back your last entry
  board         draw the position again
  save FILE     write the game, for `damask-ai play FILE` or `damask-ai review FILE`
  help, quit"""


class TerminalGame:
    def __init__(self, game: Game, bots: Sequence[Bot | None], adviser: Bot) -> None:
        """`bots` has None for each person."""
        self._game, self._history, self._bots, self._adviser = game, history_of(game), bots, adviser
        self._people = [seat for seat, bot in enumerate(bots) if bot is None]
        self._viewer = self._people[0] if self._people else None
        self._console = Console(soft_wrap=True)
        self._entries: list[int] = []
        """How many moves had been made before each entry."""
        self._told = len(self._history.moves)
        self._hints: list[Suggestion] = []
        self._saved: set[Path] = set()
        self._commands: dict[str, Callable[[str], None]] = {
            "moves": self._list_moves,
            "hint": self._hint,
            "undo": self._undo,
            "board": lambda _: self._draw(),
            "save": self._save,
            "help": lambda _: print(HELP),
        }

    def run(self) -> None:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  Importing it gives `input` its line editing.
        print(HELP)
        with contextlib.suppress(EOFError):
            self._advance()
            while (line := input(self._prompt()).strip()).lower() not in ("quit", "exit"):
                try:
                    self._run_command(line)
                except (ValueError, OSError) as reason:
                    print(reason)

    def _prompt(self) -> str:
        return "game over> " if self._game.is_over else f"seat {self._game.to_move}> "

    def _run_command(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        if command := self._commands.get(word.lower()):
            command(rest.strip())
        elif line in [str(rank + 1) for rank in range(len(self._hints))]:
            self._enter([str(action) for action in self._hints[int(line) - 1].actions])
        elif actions := [action for action in line.split(",") if action.strip()]:
            self._enter(actions)

    def _enter(self, actions: Sequence[str]) -> None:
        length, seat = len(self._history.moves), self._game.to_move
        try:
            for previous, action in pairwise(["", *actions]):
                if self._game.to_move != seat:
                    raise ValueError(f"{quote(action.strip())} comes after your turn has ended, so nothing was played")
                for move in self._history.parse(tidy(action), tidy(previous)):
                    self._game.push(self._history.game_type.notation(move))
        except ValueError:
            self._take_back(length)
            raise
        self._entries.append(length)
        self._advance()

    def _take_back(self, length: int) -> None:
        while len(self._history.moves) > length:
            self._game.pop()

    def _advance(self) -> None:
        """Lets the bots play, and shows the next person what has happened."""
        self._hints = []
        while not self._game.is_over and (bot := self._bots[self._history.state.mover]):
            bot.play_turn(self._game)
        if not self._game.is_over and self._history.state.mover != self._viewer:
            self._hand_over(self._history.state.mover)
        seen, places = self._aligned()
        print("", *seen.events(places[self._told]), sep="\n")
        self._told = len(self._history.moves)
        self._draw()

    def _hand_over(self, seat: int) -> None:
        self._viewer = seat
        if sys.stdin.isatty():
            self._console.clear()
            input(f"Pass the keyboard to seat {seat + 1}, and press Enter. ")

    def _seen(self) -> History:
        return self._aligned()[0]

    def _aligned(self) -> tuple[History, Sequence[int]]:
        return self._history.aligned_view(None if self._game.is_over else self._viewer)

    def _draw(self) -> None:
        game_type, state = self._history.game_type, self._seen().state
        self._console.print(Text.from_ansi(f"\n{game_type.coloured_picture(state)}"))
        if self._game.is_over:
            for seat, (parts, total) in enumerate(zip(game_type.score_parts(state), self._game.scores, strict=True), 1):
                print(f"Seat {seat}: {' + '.join(f'{name} {points}' for name, points in parts.items())} = {total}")

    def _list_moves(self, start: str) -> None:
        game_type, state = self._history.game_type, self._seen().state
        lines = [
            f"{game_type.notation(move):<28} {game_type.plan_words([state], [move])}" for move in state.legal_moves()
        ]
        print("\n".join(line for line in lines if line.lower().startswith(start.lower())) or "There are none.")

    def _hint(self, _: str) -> None:
        self._hints = self._adviser.suggest(self._game)
        print("\n".join(paragraph(rank, plan) for rank, plan in enumerate(self._hints, 1)))

    def _undo(self, _: str) -> None:
        if not self._entries:
            raise ValueError("there is nothing of yours to take back")
        self._told = self._entries.pop()
        self._take_back(self._told)
        self._advance()

    def _save(self, name: str) -> None:
        if not name:
            raise ValueError("save needs the name of a file, as in: save game.txt")
        path = Path(name.strip("\"'")).expanduser()
        if path not in self._saved and path.exists() and input(f"Replace {path}? (y/n) ").strip().lower() != "y":
            return
        path.write_text(self._game.record(), encoding="utf-8")
        self._saved.add(path)
        print(f"Saved {path}.")
