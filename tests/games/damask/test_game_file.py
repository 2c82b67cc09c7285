"""The game file as people type it, and the reader's refusals."""

import codecs
import re

import pytest

import damask_ai
from tests.twins import damask as twin

MIB = 1 << 20

TABLE = """\
game: damask
players: 2
fashion: P square, D fleur, R concave
season: 2
to-spoke: 9
to-tax: 1
wheel: YKLYRDDPKLRPYK
supply: KL-fleur, RY-square, DY-concave, LD-shield, YK-fleur, PR-concave
turn: 1
favour-discards: L, square
"""
FIRST_SEAT = """
seat: 1
coins: 7
overstock: DDP
looms: DL-fleur DL, YR-shield YYRR
favours: K, Y, fleur
mounted: KP-square
"""
SECOND_SEAT = """
seat: 2
overstock: RL
looms: PK-concave PP
favours: ?
"""
MOVES = """
moves:
1: draw RY-square
*: damask LK-square
1: place D DL-fleur, place D DL-fleur, mount DL-fleur with fleur
*: favour D, favour P
1: swap K D P, end
2: take 1 cw, steal P from 1
*: favour R
2: end
"""
POSITION = TABLE + FIRST_SEAT + SECOND_SEAT
CLEAN = POSITION + MOVES

SOLO = """\
players: 1
fashion: P square, D fleur, R concave
wheel: YKLYRDDPKLRPYK
supply: KL-fleur, RY-square, DY-concave, LD-shield
"""
DEALT = """\
fashion: P square, D fleur, R concave
wheel: KRDLYP KRDLYP KRDLYP KRDLYP KR
supply: KL-fleur, RY-square, DY-concave, LD-shield, YK-fleur, PR-concave
"""


def edited(text, old, new):
    assert text.count(old) == 1, old
    return text.replace(old, new)


def cases(table):
    return [pytest.param(*row if isinstance(row, tuple) else (row,), id=name) for name, row in table.items()]


TYPED_FORMS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "no last newline": CLEAN.rstrip(),
    "upper case": CLEAN.upper(),
    "lower case": CLEAN.lower(),
    "blank lines": "\n" + CLEAN.replace("\n", "\n\n \t\n"),
    "comments": "# moves: none yet\n" + CLEAN.replace("\n", " # café, seat: 9\n"),
    "spaces and tabs": CLEAN.replace(" ", " \t ").replace(":", "\t :").replace(",", " ,").replace("\n", " \n\t"),
    "no spaces after marks": CLEAN.replace(": ", ":").replace(", ", ","),
    "commas at line ends": re.sub(r"(?m)(?<=[\w?])$", ",", CLEAN),
    **{f"dash U+{code:04X}": CLEAN.replace("-", chr(code)) for code in (*range(0x2010, 0x2016), 0x2212)},
    "favor": CLEAN.replace("favour", "favor"),
    "colour names in fashion": edited(CLEAN, "P square, D fleur, R", "pink square, dark blue fleur, red"),
    "colour names in the wheel": edited(CLEAN, "wheel: YKL", "wheel: yellow black light blue "),
    "colour names in an overstock": edited(CLEAN, "DDP\n", "dark blue, dark blue, pink\n"),
    "colour names on a loom": edited(CLEAN, "fleur DL,", "fleur dark blue light blue,"),
    "colour names in a hand": edited(CLEAN, "K, Y, fleur", "black, yellow, fleur"),
    "colour names in a swap": edited(CLEAN, "swap K D P", "swap black dark blue pink"),
    "colour name in a steal": edited(CLEAN, "steal P", "steal pink"),
    "colour name in a draw": edited(CLEAN, "favour D", "favour dark blue"),
    "spaces between cubes": edited(edited(CLEAN, "YYRR", "Y Y R R"), "DDP\n", "D D P\n"),
    "commas in the wheel": edited(CLEAN, "YKLYRDDPKLRPYK", "Y,K, LYR, DDPKL RPYK"),
    "cubes in any order": edited(edited(CLEAN, "YYRR", "RYRY"), "DDP\n", "DPD\n"),
    "favours in any order": edited(edited(CLEAN, "K, Y, fleur", "fleur, Y, K"), "swap K D P", "swap P K D"),
    "keys in any order": "".join(reversed(TABLE.splitlines(True))) + FIRST_SEAT + SECOND_SEAT + MOVES,
    "blocks in any order": TABLE + SECOND_SEAT + FIRST_SEAT + MOVES,
    "defaults left out": edited(edited(CLEAN, "game: damask\nplayers: 2\n", ""), "turn: 1\n", ""),
    "defaults spelt out": "format: 1\nseasons: 3\nspokes: 13\npasses: 2\nphase: start\n" + CLEAN,
    "dash for an empty list": "damask-discards: -\n" + edited(CLEAN, "seat: 2\n", "seat: 2\nmounted: -\n"),
    "no movers": re.sub(r"(?m)^[12*]: ", "", CLEAN),
    "one move a line": POSITION + MOVES.replace(", ", "\n"),
    "slot number": edited(CLEAN, "draw RY-square", "draw 2"),
    "loom numbers": POSITION + MOVES.replace("DL-fleur", "1"),
    "several cubes placed at once": edited(CLEAN, "place D DL-fleur, place D", "place DD"),
}


@pytest.mark.parametrize("text", cases(TYPED_FORMS))
def test_typed_form_reads_like_the_clean_one(text):
    position = damask_ai.read(text).position()
    assert position == damask_ai.read(CLEAN).position()
    assert twin.read(position) == twin.read(CLEAN)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_encodings(tmp_path, mark, encoding):
    path = tmp_path / "game.txt"
    path.write_bytes(mark + CLEAN.replace("-", "\u2013").replace("\n", "\r\n").encode(encoding))
    assert damask_ai.load(path).position() == damask_ai.read(CLEAN).position()


@pytest.mark.parametrize(
    ("start", "short", "full"),
    [
        (TABLE + "phase: refill\n", "cube PKP", "cube P, cube K, cube P"),
        (SOLO + "phase: give\n", "give 3", "give DY-concave"),
        (DEALT + "phase: draft\nturn: 2\n", "draw 6, draw 1", "draw PR-concave, draw KL-fleur"),
    ],
    ids=["cubes", "give", "draft"],
)
def test_short_moves(start, short, full):
    game = damask_ai.read(f"{start}moves:\n{short}\n")
    assert twin.read(game.position()) == twin.read(f"{start}moves:\n{full}\n")


def test_minus_sign_in_a_number():
    text = edited(POSITION, "to-spoke: 9", "phase: second\nto-spoke: \u22126")
    assert twin.read(damask_ai.read(text).position()).to_spoke == -6


def test_options_alone_start_in_setup():
    game = damask_ai.read("game: damask\nplayers: 3\ndeck: all\n")
    assert game.to_move == damask_ai.CHANCE
    assert twin.read(game.position()) == twin.new_state(twin.Options(3, passes=3, deck=twin.ALL_DAMASKS))


def test_position_with_nothing_to_decide_goes_on_when_read():
    state = twin.read(damask_ai.read(DEALT + "phase: tax\nseat: 2\noverstock: KKR\n").position())
    assert (state.phase, state.season, state.turn, state.seats[2].coins) == ("start", 2, 2, 1)


# In the tables below, `!` ends the line at fault. The test takes it out before the file is read.
def replacing(old, new, text=POSITION):
    """The file with one line changed, and the key that the refusal must name."""
    return edited(text, old + "\n", new + "!\n"), new.splitlines()[-1].partition(":")[0]


def adding(line, text=POSITION):
    return f"# a comment counts as a line\n\n{line}!\n{text}", line.partition(":")[0]


def moving(lines):
    return f"{POSITION}moves:\n{lines}!\n", "moves"


SUPPLY = "supply: KL-fleur, RY-square, DY-concave, LD-shield, YK-fleur, PR-concave"
FASHION = "fashion: P square, D fleur, R concave"
WHEEL = "wheel: YKLYRDDPKLRPYK"
LOOMS = "looms: PK-concave PP"
DECK = sorted(twin.STANDARD_DECK)

FAULTS_ON_ONE_LINE = {
    "unknown key": adding("tempo: 3"),
    "unknown key in a block": replacing("coins: 7", "purse: 7"),
    "repeated key": replacing("turn: 1", "turn: 1\nturn: 1"),
    "repeated key in a block": replacing("coins: 7", "coins: 7\ncoins: 8"),
    "repeated block": replacing("seat: 2", "seat: 1"),
    "seat's key outside a block": adding("overstock: K"),
    "offer outside the opening": adding("offer: KY-shield"),
    "taxing outside the tax": adding("taxing: 1"),
    "reliefs outside the tax": adding("reliefs: 1"),
    "block of a seat that is not playing": replacing("seat: 2", "seat: 3"),
    "guild's block with two players": replacing("seat: 2", "seat: guild"),
    "guild with coins": (SOLO + "seat: guild\ncoins: 3!\n", "coins"),
    "later format": adding("format: 2"),
    "other game": replacing("game: damask", "game: chess"),
    "no players": replacing("players: 2", "players: 0"),
    "five players": replacing("players: 2", "players: 5"),
    "players in words": replacing("players: 2", "players: two"),
    "one season": adding("seasons: 1"),
    "four seasons": adding("seasons: 4"),
    "6 spokes": adding("spokes: 6"),
    "27 spokes": adding("spokes: 27"),
    "no passes": adding("passes: 0"),
    "7 passes": adding("passes: 7"),
    "deck of 23": adding("deck: " + ", ".join(DECK[:23]), "game: damask\n"),
    "deck with a repeat": adding("deck: " + ", ".join([*DECK[:30], DECK[0]]), "game: damask\n"),
    "damask of one colour": adding("deck: " + ", ".join([*DECK[:30], "KK-fleur"]), "game: damask\n"),
    "empty favour mix": adding("favour-mix: -", "game: damask\n"),
    "31 favours in the mix": adding("favour-mix: " + ", ".join("K" * 31), "game: damask\n"),
    "hidden favour in the mix": adding("favour-mix: K, ?", "game: damask\n"),
    "unknown phase": adding("phase: lunch"),
    "too few fashions": replacing(FASHION, "fashion: P square, D fleur"),
    "fashion tile twice": replacing(FASHION, "fashion: P square, D fleur, R fleur"),
    "season 0": replacing("season: 2", "season: 0"),
    "season 4": replacing("season: 2", "season: 4"),
    "to-spoke beyond spokes": replacing("to-spoke: 9", "to-spoke: 14"),
    "to-spoke 0 at the start of a turn": replacing("to-spoke: 9", "to-spoke: 0"),
    "to-spoke -7": replacing("to-spoke: 9", "phase: second\nto-spoke: -7"),
    "to-tax beyond passes": replacing("to-tax: 1", "to-tax: 3"),
    "to-tax 0 at the start of a turn": replacing("to-tax: 1", "to-tax: 0"),
    "to-tax 1 in the tax": replacing("to-tax: 1", "phase: tax\nto-tax: 1"),
    "three reliefs": adding("reliefs: 3", DEALT + "phase: tax\n"),
    "turn of a seat that is not playing": replacing("turn: 1", "turn: 3"),
    "guild's turn with two players": replacing("turn: 1", "turn: guild"),
    "unknown colour": replacing(WHEEL, "wheel: YKX"),
    "27 cubes on the wheel": replacing(WHEEL, "wheel: " + "KRDLYP" * 4 + "KRD"),
    "five slots": replacing(SUPPLY, SUPPLY.removesuffix(", PR-concave")),
    "seven slots": replacing(SUPPLY, SUPPLY + ", KY-shield"),
    "unknown pattern": replacing("mounted: KP-square", "mounted: KP-stripe"),
    "damask outside the deck": replacing("mounted: KP-square", "mounted: KD-square"),
    "hidden favour in the discards": replacing("favour-discards: L, square", "favour-discards: ?"),
    **{f"coins {value}": replacing("coins: 7", f"coins: {value}") for value in (-1, 1000, 70000, 2**64, 1.5)},
    # 256 and 65536 would wrap round to a legal 0 in a narrow field.
    "coins 65536": replacing("coins: 7", "coins: 65536"),
    **{f"due {value}": replacing("coins: 7", f"due: {value}") for value in (-1, 3, 256, 300)},
    "four looms": replacing(LOOMS, LOOMS + ", KY-shield, KY-fleur, KY-square"),
    "cube of another colour on a loom": replacing(LOOMS, "looms: PK-concave PY"),
    "third cube of a loom's second colour": replacing(LOOMS, "looms: PK-concave KKK"),
    "eight favours": replacing("favours: ?", "favours: " + ", ".join("?" * 8)),
    "guild with a full loom": (SOLO + "seat: guild\nlooms: KY-shield KKKYY!\n", "looms"),
    "guild with two looms": (SOLO + "seat: guild\nlooms: KY-shield, KY-fleur!\n", "looms"),
    "unknown move": moving("take 1 cw\ndance"),
    "illegal move": moving("take 1 cw\ntake 1 cw"),
    "cube beyond the wheel": moving("take 257 cw"),
    "wrong mover": moving("2: take 1 cw"),
    "wrong mover later in a line": moving("1: take 1 cw, end, take 1 cw"),
    "draw labelled as a seat's": moving("draw RY-square\n1: damask LK-square"),
    "slot number too high": moving("draw 7"),
    "loom number too high": moving("place D 3"),
    "key after the moves": (f"{POSITION}moves:\ntake 1 cw\ncoins: 4!\n", "moves|coins"),
}


@pytest.mark.parametrize(("text", "key"), cases(FAULTS_ON_ONE_LINE))
def test_refusal_names_the_line_and_the_key(text, key):
    line_number = text[: text.index("!")].count("\n") + 1
    with pytest.raises(ValueError, match=rf"line {line_number}\b") as refusal:
        damask_ai.read(text.replace("!", ""))
    assert re.search(key, str(refusal.value))


# No single line is to blame here, so any of the keys involved will do.
FAULTS_ACROSS_LINES = {
    "no fashion": (edited(POSITION, FASHION, ""), "fashion"),
    "no supply": (edited(POSITION, SUPPLY, ""), "supply"),
    "no wheel": (edited(POSITION, WHEEL, "phase: start"), "wheel"),
    "16 black cubes": (edited(POSITION, "overstock: RL", "overstock: " + "K" * 13), "wheel|overstock"),
    "259 black cubes": (edited(POSITION, "overstock: RL", "overstock: " + "K" * 256), "wheel|overstock"),
    "damask in two places": (edited(POSITION, "KP-square", "KL-fleur"), "supply|mounted"),
    "third favour of a kind": (edited(POSITION, "favours: ?", "favours: L, L"), "favour"),
    "hidden favour too many": ("favour-mix: K, L, Y, fleur, square\n" + POSITION, "favour"),
    "eighth favour due": (edited(POSITION, "favours: ?", "favours: ?, ?, ?, ?, ?, ?\ndue: 2"), "favours|due"),
    "guild with a loom in give": (SOLO + "phase: give\nseat: guild\nlooms: KY-shield\n", "looms|phase"),
    "give with two players": (DEALT + "phase: give\n", "phase|turn"),
    "over too early": (DEALT + "phase: over\nseason: 2\n", "season|phase"),
    "over with a favour due": (DEALT + "phase: over\nseat: 1\ndue: 1\n", "due|phase"),
    "over with six favours": (DEALT + "phase: over\nseat: 1\nfavours: K, K, R, R, D, D\n", "favours|phase"),
    "setup with cubes before the fashion": ("phase: setup\nwheel: KR\n", "wheel|fashion|phase"),
    "setup with coins earned": ("phase: setup\nseat: 1\ncoins: 4\n", "coins|phase"),
    "draft with a pick missing": (DEALT + "phase: draft\nturn: 1\n", "turn|looms|supply|phase"),
    "opening with a short wheel": (SOLO + "phase: opening\n", "wheel|phase"),
    "opening with two players": (DEALT + "phase: opening\n", "players|phase"),
}


@pytest.mark.parametrize(("text", "keys"), cases(FAULTS_ACROSS_LINES))
def test_impossible_position_names_a_key(text, keys):
    with pytest.raises(ValueError, match=keys):
        damask_ai.read(text)


def test_line_without_a_colon_is_refused():
    with pytest.raises(ValueError, match=r"line 2\b"):
        damask_ai.read("game: damask\nplayers 2\n")


@pytest.mark.parametrize("text", ["", " \n\n", "# only a comment\n"])
def test_file_with_no_keys_is_refused(text):
    with pytest.raises(ValueError, match=r"(?i)empty|key"):
        damask_ai.read(text)


def test_bytes_that_are_not_text_are_refused(tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes(b"game: damask\nplayers: \xff\x81\n")
    with pytest.raises(ValueError, match=r"(?i)utf"):
        damask_ai.load(path)


def test_a_stray_zero_byte_is_not_taken_for_utf_16(tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes(b"game: damask\nplayers:\0 3\n")
    with pytest.raises(ValueError, match="line 2: there is a zero byte"):
        damask_ai.load(path)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
def test_encodings_without_a_mark_are_recognised(tmp_path, encoding):
    path = tmp_path / "game.txt"
    path.write_bytes("players: 3  # café\nfavour\N{EN DASH}mix: R\n".encode(encoding))
    assert damask_ai.load(path).position() == damask_ai.read("players: 3\nfavour-mix: R").position()


def test_file_may_fill_one_mebibyte_and_no_more(tmp_path):
    path = tmp_path / "game.txt"
    text = CLEAN.ljust(MIB, "#")
    path.write_bytes(text.encode())
    assert damask_ai.load(path).position() == damask_ai.read(CLEAN).position()
    path.write_bytes(text.encode() + b"#")
    with pytest.raises(ValueError, match="MiB"):
        damask_ai.load(path)
    with pytest.raises(ValueError, match="MiB"):
        damask_ai.read(text + "#")


def test_more_than_20000_moves_are_refused_before_any_is_played():
    with pytest.raises(ValueError, match=r"20,?000"):
        damask_ai.read(POSITION + "moves:\n" + "end\n" * 20_001)


@pytest.mark.parametrize(
    "action",
    [
        "",
        "dance",
        "end",
        "pass",
        "take 0 cw",
        "take 15 cw",
        "take 257 cw",
        "take 1 up",
        "draw KY-shield",
        "place P DL-fleur",
        "place DDD DL-fleur",  # The first two cubes fit.
        "swap K Y Y",
        "refresh 3 pay K",
        "mount YR-shield with Y",
        "steal R from 2",
        "cube K",
        "favour ?",
    ],
)
def test_illegal_push_changes_nothing(action):
    game = damask_ai.read(POSITION)
    before = game.position(), game.record()
    with pytest.raises(ValueError, match=r"\w"):
        game.push(action)
    assert (game.position(), game.record()) == before


def test_action_from_an_earlier_position_is_checked_again():
    game = damask_ai.read(POSITION)
    take = next(action for action in game.legal_actions() if str(action) == "take 1 cw")
    game.push(take)
    before = game.position()
    with pytest.raises(ValueError, match="take 1 cw"):
        game.push(take)
    assert game.position() == before
