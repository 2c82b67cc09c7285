"""The rules of Silk."""
