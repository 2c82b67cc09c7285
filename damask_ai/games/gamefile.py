"""The framing that every game's file shares: encodings, comments, `key: value` lines and the list of moves."""

import codecs
import functools
import os
import re
import unicodedata
from collections.abc import Callable
from typing import BinaryIO, NamedTuple, TypeVar

from damask_ai.errors import PositionError, quote
from damask_ai.limits import MAX_FILE_BYTES, MAX_MOVES

FORMAT = 1
CHANCE_MARK = "*"
FORMAT_LINE = f"format: {FORMAT}\n"
MOVES_HEADING = "\nmoves:\n"
NAMES, RESULT = TAG_KEYS = ("names", "result")
"""The keys that hold people's own text. Their values are neither tidied nor cut at a `#`."""
TOO_LARGE = f"the game file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB"

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_INVISIBLE = dict.fromkeys([0x00AD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF])
_COLON = re.compile("[:\ufe13\ufe55\uff1a]")
_KEY_SEPARATOR = re.compile(r"[ _-]+")
_BRITISH = {"favor": "favour", "color": "colour", "center": "centre"}
_AMERICAN = re.compile("|".join(_BRITISH))
_WHOLE_NUMBER = re.compile(r"[-+]? ?[0-9]+")
_LONGEST_NUMBER = 20
_BEYOND_EVERY_RANGE: int = 10**_LONGEST_NUMBER
_REMEMBERED_TEXTS = 2048
_REMEMBERED_LINES = 8192
_LONGEST_REMEMBERED = 200

Parsed = TypeVar("Parsed")


class Entry(NamedTuple):
    """A key and its tidied value."""

    key: str
    value: str
    where: str
    """For messages: a line and its key, a keyword, or a field of a request."""

    def error(self, reason: object) -> PositionError:
        return PositionError(f"{self.where}: {reason}")

    def number(self, low: int, high: int, condition: str = "") -> int:
        try:
            number = whole_number(self.value)
        except ValueError as reason:
            raise self.error(reason) from None
        if len(self.value) > _LONGEST_NUMBER or not low <= number <= high:
            raise self.error(f"got {self.value[:_LONGEST_NUMBER]}, but it must be {range_words(low, high)}{condition}")
        return number

    def items(self) -> list[str]:
        """The value as a list with commas; `-` is an empty one."""
        return [] if self.value == "-" else split_at_commas(self.value)


class MoveLine(NamedTuple):
    number: int
    mover: str | None
    """A seat's number or `CHANCE_MARK`, if the line names its mover."""
    moves: tuple[str, ...]


def remembering(parse: Callable[[str], Parsed]) -> Callable[[str], Parsed]:
    """Caches what short texts parse to, since most of a game's file is the same from one turn to the next.

    The results are shared, so nothing may change one.
    """
    cached = functools.lru_cache(maxsize=_REMEMBERED_TEXTS)(parse)
    return lambda text: cached(text) if len(text) <= _LONGEST_REMEMBERED else parse(text)


def whole_number(text: str) -> int:
    """One that is too long to convert gives a number beyond every range."""
    if not _WHOLE_NUMBER.fullmatch(text):
        raise ValueError(f"{quote(text)} is not a whole number")
    return int(text.replace(" ", "")) if len(text) <= _LONGEST_NUMBER else _BEYOND_EVERY_RANGE


def range_words(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def read_stream(stream: BinaryIO) -> str:
    return decode(stream.read(MAX_FILE_BYTES + 1))


def read_list(path: str | os.PathLike[str]) -> str:
    """The value of an option, from a small file with an item a line and `#` before a comment."""
    try:
        with open(path, "rb") as file:
            lines = split_lines(read_stream(file))
    except (OSError, PositionError) as reason:
        raise PositionError(f"{os.fspath(path)}: {getattr(reason, 'strerror', None) or reason}") from None
    return ", ".join(filter(None, map(_content, lines)))


def decode(data: bytes) -> str:
    """No standard call chooses among these encodings, and a detecting library would only guess."""
    if len(data) > MAX_FILE_BYTES:
        raise PositionError(TOO_LARGE)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data.count(0) > len(data) // 4:
        # UTF-16 without its mark: the zero bytes of Latin letters tell the order.
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    elif 0 in data:
        line = data.count(b"\n", 0, data.index(0)) + 1
        raise PositionError(f"line {line}: there is a zero byte, so the file is damaged or is not text")
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise PositionError("the game file is not text; save it as UTF-8")


def tidy(text: str) -> str:
    """Lower case, plain dashes and single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_DASHES | _INVISIBLE)
    return " ".join(text.lower().split())


def tidy_key(text: str) -> str:
    """With hyphens between its words, and in British spelling."""
    return _AMERICAN.sub(lambda word: _BRITISH[word[0]], _KEY_SEPARATOR.sub("-", text.strip()))


def split_at_commas(text: str) -> list[str]:
    return [item for part in text.split(",") if (item := part.strip())]


def check_size(text: str) -> None:
    if len(text) > MAX_FILE_BYTES or len(text.encode(errors="replace")) > MAX_FILE_BYTES:
        raise PositionError(TOO_LARGE)


def split_file(text: str) -> tuple[list[Entry], list[MoveLine]]:
    check_size(text)
    entries: list[Entry] = []
    move_lines: list[MoveLine] | None = None
    for number, raw in enumerate(split_lines(text), 1):
        try:
            if move_lines is not None:
                mover, moves = _split_moves(raw)
                if moves:
                    move_lines.append(MoveLine(number, mover, moves))
            elif entry := (_remembered_entry if len(raw) <= _LONGEST_REMEMBERED else _entry)(raw, number):
                if entry.key == "moves":
                    move_lines = [MoveLine(number, *_split_moves(entry.value))]
                else:
                    entries.append(entry)
        except PositionError as reason:
            raise PositionError(f"line {number}: {reason}") from None
    if not entries and move_lines is None:
        raise PositionError("the game file is empty: it has no keys")
    _check_length(move_lines or [])
    return entries, move_lines or []


def split_lines(text: str) -> list[str]:
    # Old editors end a file with Ctrl-Z.
    return text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _content(raw: str) -> str:
    return tidy(raw.partition("#")[0]).rstrip(", ")


def _entry(raw: str, number: int) -> Entry | None:
    """None for a blank line."""
    if not (line := _content(raw)):
        return None
    key, colon, value = line.partition(":")
    if not colon or not key:
        raise PositionError(f"{quote(line)} is not a key, a colon and a value")
    key = _remembered_key(key)
    name = key if key.isprintable() and len(key) < 40 else quote(key)
    value = _COLON.split(raw, maxsplit=1)[-1] if key in TAG_KEYS else value
    return Entry(key, value.strip(), f"line {number}: {name}")


def tidied(entry: Entry) -> Entry:
    """An entry of one of `TAG_KEYS`, as any other key would have given it."""
    return entry._replace(value=_content(entry.value))


_remembered_key = remembering(tidy_key)
_remembered_entry = functools.lru_cache(maxsize=_REMEMBERED_LINES)(_entry)


def _split_moves(raw: str) -> tuple[str | None, tuple[str, ...]]:
    line = _content(raw)
    mover, colon, moves = line.partition(":")
    if not colon:
        return None, () if line == "-" else tuple(split_at_commas(line))
    mover = mover.strip()
    if mover != CHANCE_MARK and not re.fullmatch("[0-9]", mover):
        raise PositionError(f"moves: {quote(mover)} is neither a seat nor {CHANCE_MARK}; no key may follow moves")
    return mover, tuple(split_at_commas(moves))


def _check_length(move_lines: list[MoveLine]) -> None:
    count = 0
    for line in move_lines:
        count += len(line.moves)
        if count > MAX_MOVES:
            raise PositionError(f"line {line.number}: moves: there are more than the limit of {MAX_MOVES:,}")
