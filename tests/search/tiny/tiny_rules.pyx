"""A game for two that is nothing but a small tree, which the state holds. So every value is known exactly.

A move is the key of the node that it leads to. A coin that seat 0 never sees has been tossed, and a node that
`needs_heads` can be chosen only if it came up heads. Seat 1 sees the coin, and a node that `flips_on_tails` has
the opposite reward if it came up tails. The other seat cannot tell apart the moves to nodes that are secret.
"""
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from damask_ai.fastcore.game cimport (
    ACTION_WIDTH, CHANCE, HORIZON, MERGED, NOBODY, Action, ActionList, Breadth, Dealer, Features, Rules, Verdict,
    action_list, add, export_rules,
)
from damask_ai.fastcore.no_secrets cimport allows_unlisted
from damask_ai.fastcore.rng cimport Rng, random_below


cdef enum:
    NODES = 32
    UNKNOWN = 2
    SECRET_MOVE = NODES

cdef struct Node:
    int mover
    int parent
    int weight           # Of a draw.
    int tells_tree       # Of a chance node: MERGED, HORIZON, or anything else to split.
    int needs_heads
    int flips_on_tails
    int is_secret
    int key              # Nodes of one key are the same move, under different parents.
    float reward         # Seat 0's, at the end. Seat 1 gets the rest of 1.
    float estimate       # Seat 0's score, as a network with no weights gives it.
    float score          # Seat 0's, by the rules.

cdef struct Game:
    int at
    int heads
    Node nodes[NODES]


cdef int seat_count(const void* state) noexcept nogil:
    return 2


cdef int mover(const void* state) noexcept nogil:
    return (<const Game*>state).nodes[(<const Game*>state).at].mover


cdef void legal_actions(const void* state, ActionList* actions) noexcept nogil:
    cdef const Game* game = <const Game*>state
    cdef int node
    for node in range(1, NODES):
        if game.nodes[node].parent == game.at and (game.heads == 1 or not game.nodes[node].needs_heads):
            add(actions, game.nodes[node].key)


cdef void search_actions(const void* state, Breadth breadth, ActionList* actions) noexcept nogil:
    legal_actions(state, actions)


cdef int child(const Game* game, Action move) noexcept nogil:
    cdef int node = 1
    while game.nodes[node].parent != game.at or <Action>game.nodes[node].key != move:
        node += 1
    return node


cdef void chance_outcomes(const void* state, ActionList* draws, int* weights) noexcept nogil:
    cdef int index
    legal_actions(state, draws)
    for index in range(draws.count):
        weights[index] = (<const Game*>state).nodes[child(<const Game*>state, draws.items[index])].weight


cdef bint apply(void* state, Action move) noexcept nogil:
    (<Game*>state).at = child(<Game*>state, move)
    return True


cdef Action random_move(const void* state, Rng* rng) noexcept nogil:
    cdef const Game* game = <const Game*>state
    cdef Action items[NODES]
    cdef ActionList moves = action_list(items, NODES)
    cdef int index, left = 0
    legal_actions(state, &moves)
    for index in range(moves.count):
        left += game.nodes[child(game, items[index])].weight
    left, index = random_below(rng, left), -1
    while left >= 0:
        index += 1
        left -= game.nodes[child(game, items[index])].weight
    return items[index]


cdef uint32_t deal(void* state, Dealer* dealer, int seat) noexcept nogil:
    cdef Game* game = <Game*>state
    cdef uint32_t told = game.nodes[game.at].tells_tree
    if mover(state) != CHANCE:
        return MERGED
    while mover(state) == CHANCE:
        apply(state, random_move(state, &dealer.sources[0]))
    return told if told == MERGED or told == HORIZON else <uint32_t>(NODES + game.at)


cdef Action observe(const void* state, Action move, int seat) noexcept nogil:
    cdef const Game* game = <const Game*>state
    return SECRET_MOVE if seat != mover(state) and game.nodes[child(game, move)].is_secret else move


cdef void hide(void* state, int seat) noexcept nogil:
    if seat == 0:
        (<Game*>state).heads = UNKNOWN


cdef void determinize(void* state, Rng* rng) noexcept nogil:
    if (<Game*>state).heads == UNKNOWN:
        (<Game*>state).heads = random_below(rng, 2)


# Back to the start, in a game with no chance nodes.
cdef void rewind(void* state, ActionList* decisions) noexcept nogil:
    cdef Game* game = <Game*>state
    cdef int node = game.at
    if node:
        game.at = game.nodes[node].parent
        rewind(state, decisions)
        add(decisions, game.nodes[node].key)


cdef void judge(const void* state, Verdict* verdict) noexcept nogil:
    cdef const Game* game = <const Game*>state
    cdef float reward = game.nodes[game.at].reward
    if game.nodes[game.at].flips_on_tails and game.heads == 0:
        reward = 1 - reward
    verdict.scores[0], verdict.scores[1] = game.nodes[game.at].score, 0
    verdict.wins[0] = verdict.rewards[0] = reward
    verdict.wins[1] = verdict.rewards[1] = 1 - reward


cdef float greedy_value(const void* state, int seat) noexcept nogil:
    cdef Verdict verdict
    judge(state, &verdict)
    return verdict.rewards[seat]


cdef void playout(void* state, Dealer* dealer, Rng* rng) noexcept nogil:
    while mover(state) != NOBODY:
        apply(state, random_move(state, &dealer.sources[0] if mover(state) == CHANCE else rng))


cdef void features(const void* state, int seats, Features* out) noexcept nogil:
    out.scores[0], out.scores[1] = (<const Game*>state).nodes[(<const Game*>state).at].estimate, 0
    out.counts[0] = out.counts[1] = 1
    out.active[0][0] = out.active[1][0] = 0


cdef void action_features(const void* state, const ActionList* actions, uint16_t* out) noexcept nogil:
    cdef int index
    memset(out, 0, actions.count * ACTION_WIDTH * sizeof(uint16_t))
    for index in range(actions.count):
        out[index * ACTION_WIDTH] = actions.items[index]


def pack(nodes, heads=False):
    """From a list of dicts, the first of which is the start."""
    cdef Game game
    memset(&game, 0, sizeof(Game))
    game.heads = heads
    for index in range(NODES):
        game.nodes[index].parent = -1
    for index, node in enumerate(nodes):
        game.nodes[index] = node
    return (<uint8_t*>&game)[:sizeof(Game)]


cdef Rules rules
rules.state_size, rules.max_actions = sizeof(Game), NODES
rules.seat_count, rules.mover, rules.apply, rules.deal = seat_count, mover, apply, deal
rules.legal_actions, rules.search_actions, rules.allows_unlisted = legal_actions, search_actions, allows_unlisted
rules.observe, rules.hide, rules.determinize, rules.judge, rules.playout = observe, hide, determinize, judge, playout
rules.chance_outcomes, rules.greedy_value, rules.hides_actions = chance_outcomes, greedy_value, True
rules.features, rules.action_features = features, action_features
rules.feature_version, rules.feature_count, rules.action_feature_count, rules.point_scale = 1, 1, NODES, 1
RULES = export_rules(&rules)
rules.rewind = rewind
