"""The rules that choose among a node's available edges, one to a file. `context.pxd` has their contract."""
