from typing import Final

from damask_ai.fastcore.state import State

MOST_ACTIVE_FEATURES: Final[int]

def longest_list(state: State) -> int: ...
def hides_actions(state: State) -> bool: ...
def feature_counts(state: State) -> tuple[int, int]:
    """How many features the game has of states, and of actions."""

def grown_feature_count(state: State) -> int:
    """0 if the game has no `grown_features`."""

def features(state: State, seat: int, grown: bool = False) -> list[int]:
    """The seat's active features, if there are any. What a view leaves unknown is filled in from a fixed seed."""

def action_features(state: State) -> list[int]:
    """Those of all the search actions, in a row."""

def rewards(state: State) -> list[float]: ...
def dealt(state: State, seed: int) -> State:
    """After the rules' `deal`, which makes every draw that is owed."""

def played_out(state: State, seed: int) -> State: ...
def with_data(state: State, data: bytes) -> State:
    """Another state of the same game, from its `data`."""

def missing_functions(state: State) -> list[str]:
    """Those that the game's `Rules` need and do not have."""
