"""Learns a game's value and policy by self-play. It knows no game beyond its features."""
