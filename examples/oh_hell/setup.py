from Cython.Build import cythonize
from setuptools import setup

from damask_ai.plugin import include_path

setup(
    ext_modules=cythonize(
        "damask_oh_hell/rules.pyx",
        include_path=[".", include_path()],
        build_dir="build",
        force=True,  # So that a reinstall compiles against the game.pxd of today.
        compiler_directives={"language_level": 3, "cdivision": True},
    )
)
