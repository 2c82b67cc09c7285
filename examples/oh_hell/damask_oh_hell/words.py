"""Oh Hell for people: advice, events, refusals and the picture."""

from damask_ai.plugin import State
from damask_oh_hell.notation import CARD_NAMES, SUIT_NAMES, UNKNOWN, split
from damask_oh_hell.rules import Kind, unpack

RANK_NAMES = (*map(str, range(2, 11)), "jack", "queen", "king", "ace")


def card_words(card: int) -> str:
    return "a card" if card == UNKNOWN else f"the {RANK_NAMES[card % 16]} of {SUIT_NAMES[card // 16]}"


def advice(state: State, move: int) -> str:
    kind, subject = split(move)
    if kind not in (Kind.BID, Kind.PLAY):
        return events(state, move)[0]
    return f"Bid {subject}." if kind == Kind.BID else f"Play {card_words(subject)}."


def events(state: State, move: int) -> list[str]:
    table, (kind, subject) = unpack(state.data), split(move)
    match kind:
        case Kind.TRICKS:
            return [f"The hand size is {subject}."]
        case Kind.DEALER:
            return [f"Seat {subject + 1} deals."]
        case Kind.DEAL:
            return [f"Seat {table['dealt'] % table['players'] + 1} gets {card_words(subject)}."]
        case Kind.TRUMP:
            return [f"The dealer turns up {card_words(subject)}, so {SUIT_NAMES[subject // 16]} are trumps."]
        case Kind.BID:
            return [f"Seat {state.mover + 1} bids {subject}."]
    after = unpack(state.play(move).data)
    taken = [f"Seat {after['winner'] + 1} takes the trick."] if after["left"] < table["left"] else []
    return [f"Seat {state.mover + 1} plays {card_words(subject)}.", *taken]


def refusal(state: State, move: int) -> str:
    table, (kind, subject) = unpack(state.data), split(move)
    if kind != table["phase"]:
        return f"the next move must be `{Kind(table['phase']).name.lower()}`"
    match kind:
        case Kind.TRICKS:
            return f"there must be 1 to {len(state.legal_moves())} tricks"
        case Kind.DEALER:
            return f"there are only {table['players']} seats"
        case Kind.DEAL | Kind.TRUMP:
            return "that card has been dealt already"
        case Kind.BID if subject > table["tricks"]:
            return f"a bid is at most {table['tricks']}, the number of tricks"
        case Kind.BID:
            return "the dealer may not make the bids add up to the number of tricks"
    seat, led = table["seats"][state.mover], table["seats"][table["leader"]]["card"] // 16
    if not (seat["hand"] | (table["unseen"] if seat["hidden"] else 0)) >> subject & 1:
        return f"seat {state.mover + 1} does not hold that card"
    if state.mover != table["leader"] and subject // 16 != led and seat["hand"] >> 16 * led & 0xFFFF:
        return f"seat {state.mover + 1} must follow suit with {SUIT_NAMES[led]}"
    return "no deal fits it, given the suits that the seats have failed to follow"


def picture(state: State) -> str:
    table = unpack(state.data)
    dealer = table["dealer"] + 1 if table["phase"] > Kind.DEALER else "?"
    lines = [
        f"Oh Hell: tricks {table['tricks'] or '?'}, dealer {dealer}, trump {CARD_NAMES[table['trump']]}",
        "  seat  bid  taken  table  hand",
    ]
    for index, seat in enumerate(table["seats"][: table["players"]]):
        hand = [name for card, name in CARD_NAMES.items() if seat["hand"] >> card & 1] + ["?"] * seat["hidden"]
        mark, bid = ">" if index == state.mover else " ", "-" if seat["bid"] < 0 else seat["bid"]
        card = "-" if seat["card"] == UNKNOWN else CARD_NAMES[seat["card"]]
        lines.append(f"{mark} {index + 1:<5} {bid:<4} {seat['taken']:<6} {card:<6} {' '.join(hand)}".rstrip())
    return "\n".join(lines)
