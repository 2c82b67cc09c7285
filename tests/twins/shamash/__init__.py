"""A slow, plain twin of Shamash's rules. It shares no code with the engine, and speaks only in notation."""
