"""Plays Shamash by touching its board."""


def tap(player, key):
    piece = player(f'main [data-key="{key}"]').first
    if player.page.viewport_size["width"] < 500:
        piece.tap()
    else:
        piece.click()
    player.settle()


def preview(player, action):
    """`swap-hand 5 9` gives card 9 for the one in slot 5. The other actions are in their short forms."""
    verb, first, *rest = action.split()
    if verb == "play":
        return tap(player, f"card {first}")
    tap(player, f"slot {first}")
    tap(player, f"do {verb.split('-')[0]}")
    for second in rest:
        tap(player, f"{'card' if verb == 'swap-hand' else 'slot'} {second}")
    return None


def make(player, *actions):
    for action in actions:
        preview(player, action)
        tap(player, "confirm")
