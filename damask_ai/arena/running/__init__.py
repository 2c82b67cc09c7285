"""Schedules games, plays them on workers, stores them and keeps the running totals."""
