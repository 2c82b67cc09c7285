"""Drivers that give other people's clients one interface. They leave each client's settings at their defaults."""
