"""The rules of Carcassonne."""
