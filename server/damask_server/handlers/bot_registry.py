"""The bots that a caller may name. A key that takes any text may name a file, so callers get none of those."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from damask_ai.bots import parts
from damask_ai.bots.algorithms import algorithm_for
from damask_ai.bots.catalogue import BOT_TYPES, FAIR_BOTS, PROGRAM, YIELDING, parse_spec
from damask_ai.bots.spec import BUDGET_KEYS, BotType, Key, Spec, read_spec
from damask_ai.errors import BotSpecError, InputError, unknown
from damask_ai.v1 import engine_pb2 as pb
from damask_server.settings import Settings

if TYPE_CHECKING:
    from damask_server.handlers.external_bot import ExternalBot

LONGEST_SPEC = 1000
EXTERNAL_BOT_SUMMARY = "Offered by this server's operator. It plays turns, and gives no suggestions."


class BotRegistry:
    def __init__(self, settings: Settings) -> None:
        self._limits = {"time": (settings.max_seconds, "--max-seconds"), "memory": (settings.tree_mib, "--tree-mib")}
        self._specs = {name: Spec(BOT_TYPES[name], {}) for name in FAIR_BOTS}
        self._external_bots: dict[str, ExternalBot] = {}
        for name, text in settings.offers.items():
            try:
                self._offer(name, text, settings)
            except BotSpecError as reason:
                raise InputError(f"--offer {name}: {reason}") from None
        self._kinds = {name: _public_kind(name, spec) for name, spec in self._specs.items()}
        self._kinds |= {name: BotType(name, EXTERNAL_BOT_SUMMARY, ()) for name in self._external_bots}
        self._default = str(parse_spec(None))
        self.spec = lru_cache(maxsize=256)(self._read_spec)

    def _offer(self, name: str, text: str, settings: Settings) -> None:
        if name in BOT_TYPES and name not in YIELDING:
            raise BotSpecError("a built-in bot has that name")
        if _is_built_in(text):
            self._specs[name] = parse_spec(text)
            _require_fair(self._specs[name].bot_type.name)
            algorithm_for(self._specs[name])  # It checks that the spec's files are there.
        else:
            # The arena is a large import, which most servers never need.
            from damask_server.handlers.external_bot import ExternalBot

            self._specs.pop(name, None)
            self._external_bots[name] = ExternalBot(name, text, settings.max_seconds)

    def external_bot(self, spec: Spec) -> "ExternalBot | None":
        """An offer may be built on a built-in bot whose name another offer has taken, so the name does not tell."""
        return None if spec.bot_type in BOT_TYPES.values() else self._external_bots.get(spec.bot_type.name)

    def _read_spec(self, text: str) -> Spec:
        """Checks a spec that came over the network."""
        if len(text) > LONGEST_SPEC:
            raise BotSpecError(f"bot: the spec is longer than the limit of {LONGEST_SPEC:,} characters")
        try:
            if text.strip() and (name := text.partition(":")[0].strip().lower()) not in self._kinds:
                _require_fair(name)
                if name == PROGRAM:
                    raise BotSpecError("a server never runs a caller's command; its operator can offer a program")
                raise BotSpecError(unknown("bot", name, self._kinds))
            asked = read_spec(text if text.strip() else self._default, self._kinds)
        except BotSpecError as reason:
            raise _blaming_field(reason) from None
        for key, (limit, flag) in self._limits.items():
            if text.strip() and float(asked.given.get(key, 0)) > limit:
                raise BotSpecError(f"bot: {key}: got {asked.given[key]:g}, but the limit is {limit:g} ({flag})")
        base = self._specs.get(asked.bot_type.name, asked)
        has_budget = any(key in asked.given for key in BUDGET_KEYS)
        given = {key: value for key, value in base.given.items() if not (has_budget and key in BUDGET_KEYS)}
        given.update(asked.given)
        if memory := Spec(base.bot_type, given).number("memory"):
            given["memory"] = min(memory, self._limits["memory"][0])
        spec = Spec(base.bot_type, given, is_default=not text.strip())
        try:
            parts.check_conflicts(spec)
        except BotSpecError as reason:
            raise _blaming_field(reason) from None
        return spec

    def listing(self) -> pb.ListBotsResponse:
        bots = [
            pb.BotInfo(
                name=bot_type.name, summary=bot_type.summary, options=[self._option(key) for key in bot_type.keys]
            )
            for bot_type in self._kinds.values()
        ]
        return pb.ListBotsResponse(bots=bots, default_bot=self._default)

    def _option(self, key: Key) -> pb.Option:
        if key.choices:
            return pb.Option(
                name=key.name,
                summary=key.summary,
                default_value=key.default,
                type=pb.OPTION_TYPE_CHOICE,
                choices=key.choices,
            )
        highest = min(key.bounds[1], self._limits.get(key.name, key.bounds[1:])[0])
        return pb.Option(
            name=key.name,
            summary=key.summary,
            default_value=key.default and f"{min(float(key.default), highest):.10g}",
            minimum=key.bounds[0],
            maximum=highest,
            type=pb.OPTION_TYPE_INTEGER if key.type is int else pb.OPTION_TYPE_NUMBER,
        )


def _require_fair(name: str) -> None:
    if name in BOT_TYPES and name not in FAIR_BOTS:
        raise BotSpecError(f"{name} is shown the hidden pieces, so no server runs it; use the arena or a local Bot")


def _blaming_field(reason: BotSpecError) -> BotSpecError:
    return BotSpecError(f"bot: {str(reason).removeprefix('bot ')}")


def _is_built_in(text: str) -> bool:
    name = text.partition(":")[0].strip().lower()
    if name not in YIELDING:
        return name in BOT_TYPES
    from damask_ai.arena.running.entrants import read_entrant

    return not read_entrant(text).is_outside


def _public_kind(name: str, spec: Spec) -> BotType:
    """A spec as callers see it: its keys of numbers and of words, with its own values as their defaults."""
    public = (key for key in spec.bot_type.keys if not key.takes_any_text)
    values = [(key, parts.chosen(spec).get(key.name) if key.choices else spec.number(key.name)) for key in public]
    keys = tuple(replace(key, default="" if value is None else str(value)) for key, value in values)
    return BotType(name, spec.bot_type.summary, keys)
