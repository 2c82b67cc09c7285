"""Our games and bots for other frameworks. Each is an extra; docs/adapters.md describes them."""
