"""A position as an SVG: seat 2's cards, the line of slots, and seat 1's."""

from typing import Final

from damask_ai.fastcore.shamash.position import Card, Position
from damask_ai.fastcore.shamash.rules import Stage, unpack
from damask_ai.fastcore.state import NO_MOVER, State
from damask_ai.games.drawing import INK, clickable, document, element, text
from damask_ai.games.shamash.cards import NOTICE, STAND_INS, goal, goal_words
from damask_ai.games.shamash.picture import COVERS, MOST_LISTED, heading, status
from damask_ai.games.shamash.words import CENTRE, FULL_MENORAH, card_in, card_words, slot_words

WIDE, TALL, PITCH, MARGIN = 74, 112, 80, 16
WIDTH: Final = 11 * PITCH + 2 * MARGIN - (PITCH - WIDE)
SEAT_TOPS, LINE_TOP, HEIGHT = (412, 84), 244, 556
NIGHT, DUSK, FACE, FLAME, RED, BLUE, GREY = "#27365e", "#d5dcef", "#fffefa", "#f0a020", "#b3261e", "#1d5fb8", "#66615a"


def svg(state: State) -> str:
    position = unpack(state.data)
    parts = [
        text(heading(position), MARGIN, 26, font_size=17, font_weight="bold"),
        text(status(state, position), MARGIN, 48),
        _menorah(position.total),
        *(_slot(position, slot, state.mover >= 0) for slot in range(len(position.slots))),
        *(_seat(state, position, seat) for seat in range(len(position.hands))),
        text("Points: lit (red), in hand (black), Shamash (blue).", MARGIN, HEIGHT - 10, font_size=12, fill=GREY),
    ]
    if position.options.cards == STAND_INS:
        parts.append(text(NOTICE, WIDTH - MARGIN, HEIGHT - 10, font_size=12, fill=RED, text_anchor="end"))
    return document(WIDTH, HEIGHT, heading(position), *parts)


def _at(x: float, y: float, *children: str) -> str:
    return element("g", *children, transform=f"translate({x:g} {y:g})")


def _centred(words: str, y: float, **attributes: object) -> str:
    return text(words, WIDE / 2, y, text_anchor="middle", **attributes)


def _candle(x: float, y: float, lit: bool = True) -> str:
    flame = element("path", d="M0 0 C5 6 4 11 0 11 C-4 11 -5 6 0 0", fill=FLAME) if lit else ""
    return _at(x, y, flame, element("rect", x=-3, y=13, width=6, height=20, rx=1, fill=NIGHT if lit else DUSK))


def _menorah(total: int) -> str:
    candles = [_candle(18 * index, 0, index < total) for index in range(FULL_MENORAH)]
    count = text(f"{total} of {FULL_MENORAH} lit", -14, 30, text_anchor="end")
    return _at(WIDTH - MARGIN - 18 * FULL_MENORAH + 12, 14, count, *candles)


def _face(number: int, card: Card, face_up: bool) -> str:
    """A known card that lies face down is tinted, and has a broken edge."""
    edge = element(
        "rect",
        width=WIDE,
        height=TALL,
        rx=7,
        fill=FACE if face_up else DUSK,
        stroke=NIGHT,
        stroke_dasharray=None if face_up else "5 3",
    )
    candles = [_candle(WIDE / 2 + 15 * index - 7.5 * (card.candles - 1), 17) for index in range(card.candles)]
    points = [
        text(str(value), WIDE / 2 + 22 * index, 72, fill=colour, text_anchor="middle", font_size=16, font_weight="bold")
        for index, (value, colour) in enumerate([(card.lit, RED), (card.hand, INK), (card.shamash, BLUE)], -1)
    ]
    return "".join(
        [
            edge,
            text(f"#{number}", 5, 13, font_size=10, fill=GREY),
            *(candles or [_centred("unlit", 40, font_size=11, fill=GREY)]),
            *points,
            _centred(f"+{card.handle} if", 90, font_size=11, fill=GREY),
            _centred(goal(card).replace("==", "=").replace("<=", "≤").replace(">=", "≥"), 104, font_size=11, fill=GREY),
        ]
    )


def _back(candidates: list[int]) -> str:
    hint = " ".join(f"#{card}" for card in candidates) if len(candidates) <= MOST_LISTED else ""
    return "".join(
        [
            element("rect", width=WIDE, height=TALL, rx=7, fill=NIGHT),
            element("rect", x=5, y=5, width=WIDE - 10, height=TALL - 10, rx=4, fill="none", stroke=FLAME),
            _centred("?", 66, font_size=28, fill=FLAME),
            _centred(hint, 96, font_size=8, fill=FACE) if hint else "",
        ]
    )


def _described(position: Position, number: int) -> str:
    card = position.options.cards[number]
    return f"{card_words(position, number)}; under your Handle, +{card.handle} if {goal_words(card)}"


def _slot(position: Position, slot: int, awaits_seat: bool) -> str:
    number, cards = card_in(position, slot), position.slots[slot]
    parts = [_centred(str(slot), TALL + 16, font_weight="bold")]
    if slot in COVERS:
        parts.append(element("rect", y=-22, width=WIDE, height=19, rx=5, fill=BLUE if slot == CENTRE else GREY))
        parts.append(_centred(COVERS[slot], -8, font_size=12, fill=FACE))
    if not cards:
        parts.append(element("rect", width=WIDE, height=TALL, rx=7, fill="none", stroke=DUSK))
        return _at(MARGIN + slot * PITCH, LINE_TOP, *parts)
    face_up = position.face_up[slot] or position.stage == Stage.OVER
    art = _back(cards) if number is None else _face(number, position.options.cards[number], face_up)
    label = f"{slot_words(slot)}: {'unknown' if number is None else _described(position, number)}"
    parts.append(clickable(f"{'take' if position.stage == Stage.STEP else 'slot'} {slot}", label, art))
    if awaits_seat and position.stage > Stage.FIRST_SLOT and position.chosen and position.chosen.first == slot:
        parts.append(element("rect", width=WIDE, height=TALL, rx=7, fill="none", stroke=RED, stroke_width=4))
    return _at(MARGIN + slot * PITCH, LINE_TOP, *parts)


def _seat(state: State, position: Position, seat: int) -> str:
    cards, hand = position.options.cards, position.hands[seat]
    verb = "play" if position.stage == Stage.LIGHTING else "give"
    held = [clickable(f"{verb} {card}", _described(position, card), _face(card, cards[card], True)) for card in hand]
    held += [_back([])] * (position.hand_sizes[seat] - len(hand))
    played = [_face(card, cards[card], True) for card in position.played[seat]]
    score = f": {state.standing()[0][seat]} points" if state.mover == NO_MOVER else ""
    weight = "bold" if state.mover == seat else None
    return _at(
        MARGIN,
        SEAT_TOPS[seat],
        text(f"Seat {seat + 1}'s hand", 0, -8, font_weight=weight),
        text(f"Seat {seat + 1} has played{score}", 7 * PITCH, -8),
        *(_at(index * PITCH, 0, art) for index, art in enumerate(held)),
        *(_at((7 + index) * PITCH, 0, art) for index, art in enumerate(played)),
    )
