"""The spec of a bot on another server: `remote:address=HOST:PORT,bot=ismcts,iterations=100`.

It is not in the catalogue, so a server never accepts it from the network.
"""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from damask_ai.bots.catalogue import BOT_TYPES, CLOCK, INCREMENT, ITERATIONS, PROGRAM, STRONGEST, TIME, rest_of_turn
from damask_ai.bots.spec import VALUE, Key, join_spec, split_spec, unquoted
from damask_ai.errors import BotSpecError, quote, unknown
from damask_ai.games.gamefile import decode
from damask_ai.limits import MAX_SEED

REMOTE: Final = "remote"
OWN_KEYS: Final = ("address", "bot", "token", "token-file", "tls", "ca", "seed")

_SEED = Key("seed", "Sent with every call.", int, (0, MAX_SEED))
_HOST = r"(\[[0-9a-fA-F:.]+\]|[\w.-]+)"
_ADDRESS = re.compile(rf"{_HOST}:(?P<port>[0-9]{{1,5}})")
_URL = re.compile(rf"https?://{_HOST}(:(?P<port>[0-9]{{1,5}}))?(/[\w./~%-]*)?", re.ASCII)
_TOKEN = re.compile(rf"(?<=[:,])\s*token\s*=({VALUE})", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class RemoteSpec:
    address: str
    bot: str
    """The name that the server knows it by; empty for its default."""
    keys: Mapping[str, str]
    """That bot's own."""
    token: str | None = field(repr=False)
    tls: bool
    ca: str | None
    seed: int | None

    @property
    def is_http(self) -> bool:
        return "://" in self.address

    def __str__(self) -> str:
        """Without the token."""
        own = {"tls": "true" if self.tls and not self.ca else None, "ca": self.ca, "seed": self.seed}
        settings = {"address": self.address, **own, "bot": self.bot or None, **self.keys}
        return join_spec(REMOTE, {key: value for key, value in settings.items() if value is not None})

    def servers_spec(self, spent: float = 0, clock: float | None = None) -> str:
        return rest_of_turn(self.bot, self.keys, spent, clock)


def bot_name(text: str | None) -> str:
    return ((text or "").strip() or STRONGEST).partition(":")[0].strip().lower()


def unknown_bot(name: str, *others: str) -> BotSpecError:
    """For callers on this machine, who may use more than the catalogue."""
    return BotSpecError(unknown("bot", name, [*BOT_TYPES, REMOTE, PROGRAM, *others]))


def split_token(text: str) -> tuple[str, str | None]:
    """The spec without its token, and the token. It comes out first, so that no message can quote it."""
    tokens = [unquoted(token) for token in _TOKEN.findall(text)]
    if len(tokens) > 1:
        raise BotSpecError(f"bot {REMOTE}: the key 'token' is given twice")
    return _TOKEN.sub("", text), tokens[0] if tokens else None


def parse_remote(text: str) -> RemoteSpec:
    text, token = split_token(text)
    keys = {key.replace("token_file", "token-file"): value for key, value in split_spec(text)[1].items()}
    try:
        own = {key: keys.pop(key) for key in OWN_KEYS if key in keys}
        # In `bot=ismcts:c=1,time=2`, the first of that bot's keys is still joined to its name.
        bot, joined = split_spec(own.get("bot", ""))
        keys = joined | keys
        _check_bots_keys(bot, keys)
        address, tls = _address(own.get("address")), _tls(own.get("tls"), "ca" in own)
        if tls and address.startswith("http://"):
            raise BotSpecError("address: with tls or ca, it must begin with https://")
        return RemoteSpec(
            address=address,
            bot=bot,
            keys=keys,
            token=_token(token, own.get("token-file")),
            tls=tls,
            ca=own.get("ca"),
            seed=int(_SEED.parse(own["seed"])) if "seed" in own else None,
        )
    except BotSpecError as reason:
        raise BotSpecError(f"bot {REMOTE}: {reason}") from None


def _check_bots_keys(bot: str, keys: Mapping[str, str]) -> None:
    """Only the server knows them all. A near miss of our own keys is not sent, since it may be a token."""
    if bot == PROGRAM and "command" in keys:
        raise BotSpecError("a command is never sent to a server; its operator can offer the program under a name")
    for key in keys:
        if not bot or difflib.get_close_matches(key, OWN_KEYS, cutoff=0.75):
            raise BotSpecError(f"{unknown('key', key, OWN_KEYS)}, and with bot=NAME that bot's own")
    for budget in (TIME, ITERATIONS, CLOCK, INCREMENT):
        if budget.name in keys:
            budget.parse(keys[budget.name])


def _address(text: str | None) -> str:
    if text is None:
        raise BotSpecError("it needs address=HOST:PORT")
    found = _ADDRESS.fullmatch(text) or _URL.fullmatch(text)
    if not found or not 0 < int(found["port"] or 80) < 1 << 16:
        raise BotSpecError(f"address: {quote(text)} is not of the form HOST:PORT or http://HOST:PORT")
    return text


def _token(token: str | None, file: str | None) -> str | None:
    if file is not None:
        if token is not None:
            raise BotSpecError("give token or token-file, not both")
        token = decode(Path(file).read_bytes()).strip()
    if token is not None and not re.fullmatch("[!-~]+", token):
        raise BotSpecError("a token must be one word of printable ASCII")
    return token


def _tls(text: str | None, has_ca: bool) -> bool:
    if text is None:
        return has_ca
    wanted = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}.get(text.lower())
    if wanted is None or (has_ca and not wanted):
        raise BotSpecError(f"tls: got {quote(text)}, but it must be {'true with ca' if has_ca else 'true or false'}")
    return wanted
