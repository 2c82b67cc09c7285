"""The ways to value a leaf: by playouts, or by a network. `context.pxd` has their contract."""
