"""What a game file says beside the game itself: the players' names, and the result."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from damask_ai.errors import PositionError, quote, unknown
from damask_ai.fastcore.state import NO_MOVER, State
from damask_ai.games.gamefile import NAMES, RESULT, Entry, tidy, whole_number
from damask_ai.games.wording import counted, listed

LONGEST_TEXT = 1000
HIGHEST_SCORE = 2**31 - 1
_MOST_ITEMS = 16
# An item ends at a comma or a comment, unless that is within quotes: JSON's, or a word processor's.
_QUOTED = r'"(?:[^"\\]|\\.)*+"|\u201c[^\u201d]*+\u201d'
_ITEM = re.compile(rf"(?:(?:reason\s*+)?(?:{_QUOTED}))?[^,#]*+", re.IGNORECASE)
_BARE = re.compile(r'[^\s,#"\u201c](?:[^,#"]*[^\s,#"])?')
_PART = re.compile(r"([^\W\d]*)[\s:]*(.*)", re.DOTALL)
_PARTS = ("winners", "scores", "reason")


class Result(NamedTuple):
    """How a game file says that its game ended."""

    winners: tuple[int, ...]
    """Counted from 1."""
    scores: tuple[int, ...] = ()
    """In seat order, if they are known."""
    reason: str = ""
    """Why it ended, which a game that the rules have not ended must say."""


def read_names(entry: Entry, seat_count: int) -> tuple[str, ...]:
    try:
        return checked_names(["" if item == "-" else _text(item) for item in _items(entry.value)], seat_count)
    except ValueError as reason:
        raise entry.error(reason) from None


def checked_names(names: Sequence[object], seat_count: int) -> tuple[str, ...]:
    """One for each seat, where an empty one leaves its seat unnamed; or none at all."""
    if len(names) not in (0, seat_count):
        raise PositionError(f"got {counted(len(names), 'name')}, but the game has {counted(seat_count, 'seat')}")
    checked = tuple(map(_checked_text, names))
    return checked if any(checked) else ()


def read_result(entry: Entry, state: State) -> Result | None:
    """`state` is the one after the file's last move. It supplies what a finished game's result leaves out."""
    try:
        if not (parts := _parts(entry.value)):
            return None
        if "winners" not in parts and state.mover != NO_MOVER:
            raise ValueError("the game is not over, so give its winners and a reason, as in `winners 2, reason time`")
        result = Result(
            tuple(sorted(_numbers(parts["winners"]))) if "winners" in parts else _winners(state),
            _numbers(parts.get("scores", "")),
            _checked_text(_text(parts.get("reason", ""))),
        )
        if fault := result_fault(result, state):
            raise ValueError(fault)
    except ValueError as reason:
        raise entry.error(reason) from None
    return result


def result_fault(result: Result, state: State) -> str | None:
    """Why a game cannot have ended so in this state."""
    winners, scores, reason = result
    seats = state.seat_count
    if len(set(winners)) < len(winners) or not all(1 <= seat <= seats for seat in winners):
        return f"the winners must be different seats, from 1 to {seats}"
    if len(scores) not in (0, seats):
        return f"got {counted(len(scores), 'score')}, but the game has {counted(seats, 'seat')}"
    if any(abs(score) > HIGHEST_SCORE for score in scores):
        return f"a score is beyond the limit of {HIGHEST_SCORE:,}"
    if state.mover != NO_MOVER:
        return None if reason else "the game is not over, so either moves are missing or the result needs a reason"
    if scores and list(scores) != (true_scores := state.standing()[0]):
        return f"got scores {_spaced(scores)}, but the game ends with scores {_spaced(true_scores)}"
    if winners != _winners(state):
        return f"got winners {_spaced(winners)}, but the game ends with winners {_spaced(_winners(state))}"
    return None


def write_tags(names: Sequence[str], result: Result | None) -> str:
    lines = f"{NAMES}: {', '.join(_written(name) if name else '-' for name in names)}\n" if names else ""
    if result:
        scores = f", scores {_spaced(result.scores)}" if result.scores else ""
        reason = f", reason {_quoted(result.reason)}" if result.reason else ""
        lines += f"{RESULT}: winners {_spaced(result.winners)}{scores}{reason}\n"
    return lines


def shown_name(names: Sequence[str], seat: int) -> str:
    """For a terminal. `seat` counts from 0."""
    return _shown(names[seat]) if names and names[seat] else f"seat {seat + 1}"


def caption(names: Sequence[str], result: Result | None) -> str:
    """The lines that go above a picture in text; none for a game with neither names nor a result."""
    lines = "".join(f"Seat {seat} is {_shown(name)}\n" for seat, name in enumerate(names, 1) if name)
    if result:
        winners = listed([shown_name(names, seat - 1) for seat in result.winners]) or "nobody"
        scores = f", with scores {', '.join(map(str, result.scores))}" if result.scores else ""
        lines += f"Result: won by {winners}{scores}{f' ({_shown(result.reason)})' if result.reason else ''}\n"
    return lines


def _items(value: str) -> Iterator[str]:
    start = 0
    value = value.strip()
    for _ in range(_MOST_ITEMS):
        item = _ITEM.match(value, start)
        assert item, "the pattern matches an empty text too"
        if item[0]:
            yield item[0].strip()
        if not value.startswith(",", item.end()):
            return
        start = len(value) - len(value[item.end() + 1 :].lstrip())
    raise ValueError(f"there are more than {_MOST_ITEMS} items")


def _parts(value: str) -> dict[str, str]:
    parts: dict[str, str] = {}
    for item in _items(value):
        if item == "-":
            continue
        part = _PART.fullmatch(item)
        assert part, "the pattern matches any text"
        word = tidy(part[1])
        word = f"{word}s" if f"{word}s" in _PARTS else word
        if not word:
            raise ValueError(f"{quote(item)} is no part of a result; write it like `winners 1, scores 96 70`")
        if word not in _PARTS:
            raise ValueError(unknown("part", word, _PARTS))
        if word in parts:
            raise ValueError(f"it gives its {word} twice")
        parts[word] = part[2]
    return parts


def _numbers(text: str) -> tuple[int, ...]:
    words = tidy(text).split()
    return () if words == ["-"] else tuple(map(whole_number, words))


def _text(item: str) -> str:
    if item.startswith("\u201c") and item.endswith("\u201d"):
        return item[1:-1]
    if not item.startswith('"'):
        return item
    try:
        return str(json.loads(item, strict=False))
    except ValueError:
        raise ValueError(f'{quote(item)} is badly quoted; write it as a JSON string, like "Ann \\"A\\" Lee"') from None


def _checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise PositionError(f"{quote(text)} is not text")
    if len(text) > LONGEST_TEXT:
        raise PositionError(f"{quote(text)} is longer than the limit of {LONGEST_TEXT:,} characters")
    if re.search("[\ud800-\udfff]", text):
        raise PositionError(f"{quote(text)} has half of a character (a lone surrogate)")
    return text


def _written(name: str) -> str:
    is_plain = name != "-" and name.isprintable() and _BARE.fullmatch(name) and _ITEM.fullmatch(name)
    return name if is_plain and "\u201c" not in name else _quoted(name)


def _quoted(text: str) -> str:
    """Nothing in it can end a line or command a terminal."""
    return "".join(
        each if each.isprintable() else json.dumps(each)[1:-1] for each in json.dumps(text, ensure_ascii=False)
    )


def _shown(text: str) -> str:
    return text if text.isprintable() else _quoted(text)


def _spaced(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers)) or "-"


def _winners(state: State) -> tuple[int, ...]:
    return tuple(seat for seat, share in enumerate(state.standing()[1], 1) if share)
