"""The `damask-ai` command: one module for each subcommand.

A module imports anything slow (gRPC, numpy, rich) inside its function, so that `--help` stays quick.
"""
