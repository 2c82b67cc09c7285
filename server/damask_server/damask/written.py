"""Most typed positions are ones that this server wrote a turn ago, and those need no reading."""

import threading
from collections import OrderedDict

from damask_ai.fastcore.damask import rules
from damask_ai.fastcore.state import State
from damask_ai.v1 import damask_pb2 as pb

KEPT = 1024


class WrittenPositions:
    """The latest, by their bytes. To read one gives the same state, so only the time tells that it was kept."""

    def __init__(self) -> None:
        self._states: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = threading.Lock()

    def keep(self, message: pb.DamaskPosition, state: State) -> None:
        with self._lock:
            self._states[message.SerializeToString()] = state.data
            if len(self._states) > KEPT:
                self._states.popitem(last=False)

    def recall(self, message: pb.DamaskPosition) -> State | None:
        data = self._states.get(message.SerializeToString())
        return None if data is None else State(rules.RULES, data)
