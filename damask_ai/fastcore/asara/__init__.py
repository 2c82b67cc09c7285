"""The rules of Asara, compiled."""
