"""Gives Python the `cpdef` enums of `types.pxd`."""
