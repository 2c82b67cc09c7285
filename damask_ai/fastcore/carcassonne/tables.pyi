# Only Cython code uses this module, through tables.pxd.
