# The parts of a search, by their names.
from damask_ai.search.context cimport UNCUT, SearchParams
from damask_ai.search.evaluation.by_playout cimport playout_evaluator
from damask_ai.search.evaluation.by_steps cimport evaluate_by_cut_playout, evaluate_by_greedy_playout
from damask_ai.search.evaluation.rewards cimport reward_score, reward_win
from damask_ai.search.lookahead cimport scratch_size
from damask_ai.search.selection.exp3 cimport reweigh_rewards, select_by_exp3
from damask_ai.search.selection.halving cimport select_by_halving
from damask_ai.search.selection.puct cimport select_by_puct
from damask_ai.search.selection.round_robin cimport select_in_turn
from damask_ai.search.selection.ucb cimport select_by_ucb
from damask_ai.search.selection.ucb_tuned cimport add_squares, select_by_tuned_ucb


# Call it before the tree has a node.
cdef inline int use_selection_rule(SearchParams* params, str name) except -1:
    if name == "ucb":
        params.select = select_by_ucb
    elif name == "ucb-tuned":
        params.select, params.learn, params.tree.has_memos = select_by_tuned_ucb, add_squares, True
    elif name == "exp3":
        params.select, params.learn = select_by_exp3, reweigh_rewards
    elif name in ("puct", "gumbel"):
        params.select = select_by_puct
    elif name == "round-robin":
        params.select = select_in_turn
    else:
        raise ValueError(f"there is no selection rule {name!r}")
    params.select_at_root = params.select
    if name == "gumbel":
        params.select_at_root = select_by_halving
    return 0


cdef inline int use_playouts(SearchParams* params, str name, int depth) except -1:
    params.evaluator, params.playout_depth = playout_evaluator(), depth
    if name == "greedy":
        params.evaluator.evaluate = evaluate_by_greedy_playout
        params.scratch_size = scratch_size(params.rules)
    elif name != "random":
        raise ValueError(f"there is no playout {name!r}")
    elif depth != UNCUT:
        params.evaluator.evaluate = evaluate_by_cut_playout
    return 0


cdef inline int use_reward(SearchParams* params, str name) except -1:
    if name == "win":
        params.reward = reward_win
    elif name == "score":
        params.reward = reward_score
    elif name != "game":
        raise ValueError(f"there is no reward {name!r}")
    return 0
