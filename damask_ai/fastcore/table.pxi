# A built-in game's `Rules`, with each function that has its field's name. The game sets the rest, and exports it.

cdef Rules rules
rules.state_size = sizeof(Board)
rules.seat_count = seat_count
rules.mover = mover
rules.legal_actions = legal_actions
rules.chance_outcomes = chance_outcomes
rules.allows_unlisted = allows_unlisted
rules.search_actions = search_actions
rules.unfold = unfold
rules.apply = apply
rules.sample_draw = sample_draw
rules.deal = deal
rules.observe = observe
rules.hide = hide
rules.determinize = determinize
rules.judge = judge
rules.greedy_value = greedy_value
rules.playout = playout
rules.features = features
rules.action_features = action_features
