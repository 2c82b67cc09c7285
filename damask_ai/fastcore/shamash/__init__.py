"""The rules of Shamash, compiled."""
