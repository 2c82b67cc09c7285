"""All that a user's program may rely on, as one fact a line, so that an addition changes no old line.

`python -m tests.released.surface` adds today's facts to surface.txt. It never takes one away.
"""

import dataclasses
import importlib
import inspect
from pathlib import Path

import typer

from damask_ai.bots.catalogue import BOT_TYPES
from damask_ai.cli.main import app
from damask_ai.games.loading import start_history
from damask_ai.games.registry import BUILT_IN, find_game_type
from damask_ai.search.evaluation.network import layout
from damask_ai.search.evaluation.weights import FORMAT, feature_versions
from damask_ai.v1 import engine_pb2

RELEASED = Path(__file__).with_name("surface.txt")
MODULES = ("", ".arena", ".client", ".plugin", ".testing", ".adapters.openspiel", ".adapters.pettingzoo")
MADE_BY_US = ("Game", "RemoteBot", "AsyncRemoteBot", "Match", "Tournament")
"""Their constructors are internal."""


def facts():
    return {*python_facts(), *command_facts(), *protocol_facts(), *bot_facts(), *game_facts()}


def python_facts():
    for module in (importlib.import_module(f"damask_ai{name}") for name in MODULES):
        for name in module.__all__:
            yield from described(f"python {module.__name__}.{name}", getattr(module, name))


def described(path, thing):
    if inspect.isfunction(thing):
        yield f"{path}({' '.join(parameters(thing, required=True))})"
        yield from (f"{path} takes {each}" for each in parameters(thing, required=False))
        return
    yield path
    if inspect.ismodule(thing):
        members = {name: getattr(thing, name) for name in thing.__all__}
    elif inspect.isclass(thing):
        ours = [base for base in reversed(thing.__mro__) if base.__module__.startswith("damask_ai")]
        members = {name: member for base in ours for name, member in vars(base).items()}
        members |= dict.fromkeys(
            [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
        )
        if thing.__name__ in MADE_BY_US:
            del members["__init__"]
        if must_supply := getattr(thing, "__abstractmethods__", ()):
            yield f"{path} needs {' '.join(sorted(must_supply))}"
    else:
        return
    for name, member in members.items():
        if name == "__init__" or not name.startswith("_"):
            yield from described(f"{path}.{name}", member)


def parameters(function, required):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        is_required = each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
        if is_required == required and each.name != "self":
            yield f"{each.name}@{place}" if each.kind == each.POSITIONAL_OR_KEYWORD and not required else each.name


def command_facts():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"command {name}({' '.join(each.name for each in command.params if each.required)})"
        yield from (f"command {name} {flag}" for each in command.params for flag in each.opts + each.secondary_opts)


def protocol_files(file):
    """The file and all that it imports, so that no game's own messages can be left out."""
    return {file}.union(*map(protocol_files, file.dependencies))


def protocol_facts():
    for file in protocol_files(engine_pb2.DESCRIPTOR):
        for service in file.services_by_name.values():
            for rpc in service.methods:
                yield f"rpc {rpc.name} {rpc.input_type.name} {'stream ' * rpc.server_streaming}{rpc.output_type.name}"
        for enum in file.enum_types_by_name.values():
            yield from (f"enum {enum.name}.{value.name} {value.number}" for value in enum.values)
        yield from field_facts(file.message_types_by_name.values())


def field_facts(messages):
    for message in messages:
        yield from field_facts(message.nested_types)
        for enum in message.enum_types:
            yield from (f"enum {message.name}.{enum.name}.{value.name} {value.number}" for value in enum.values)
        for field in message.fields:
            named = field.message_type or field.enum_type
            kind = f"{'repeated ' * field.is_repeated}{named.name if named else f'type{field.type}'}"
            yield f"field {field.full_name.removeprefix('damask_ai.v1.')} {field.number} {kind}"


def bot_facts():
    return (f"bot {bot_type.name} {key.name}" for bot_type in BOT_TYPES.values() for key in bot_type.keys)


def game_facts():
    for name in BUILT_IN:
        game_type, start = find_game_type(name), start_history(name, {}).state
        yield from (
            f"game {name} {each.name} {choice}".strip() for each in game_type.options for choice in each.choices or [""]
        )
        yield f"game {name} has {game_type.action_space(start)} action numbers"
        for grown, version in enumerate(feature_versions(start)):
            shapes = " ".join("x".join(map(str, shape)) for shape in layout(start, grown=grown).values())
            yield f"game {name} reads weights of format {FORMAT}, features {version}: {shapes}"


def released():
    return set(RELEASED.read_text().splitlines())


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{fact}\n" for fact in sorted(released() | facts())))
