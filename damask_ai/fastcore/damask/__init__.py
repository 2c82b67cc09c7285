"""The rules of Damask."""
