"""A game's typed events, as a client gets them."""

import re

from google.protobuf.json_format import MessageToDict

from damask_ai.v1 import engine_pb2 as pb
from damask_server.handlers.messages import write_events
from tests.command import ROOT


def told(history, since=0):
    reply = pb.ApplyActionsResponse()
    write_events(history, since, reply)
    return reply.events


def without_words(events):
    return [{key: value for key, value in MessageToDict(event).items() if key != "words"} for event in events]


def documented_kinds(name):
    """Those that the comment on the game's event message lists."""
    return set(re.findall(r"^//   (\w+) ", (ROOT / f"protos/damask_ai/v1/{name}.proto").read_text(), re.MULTILINE))
