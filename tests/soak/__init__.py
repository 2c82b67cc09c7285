"""A long run of every kind of caller against one server. `soak.py` says how to start it."""
