"""Compiles the Cython modules and generates the protobuf code.

DAMASK_AI_BUILD=checked adds invariants, bounds checks and the undefined-behaviour sanitizer;
DAMASK_AI_BUILD=sanitized adds AddressSanitizer too, and DAMASK_AI_BUILD=threads has ThreadSanitizer in place of both.
"""

import os
import sys
from importlib.resources import files
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_py import build_py

CHECKS = ["-O1", "-g", "-DDAMASK_AI_CHECKED=1", "-fno-sanitize-recover=all"]
BUILD_FLAGS = {
    # Without contraction, a search gives the same result on processors with and without fused multiply-add.
    "release": ["-O3", "-g0", "-fno-math-errno", "-ffp-contract=off"],
    "checked": [*CHECKS, "-fsanitize=undefined"],
    "sanitized": [*CHECKS, "-fsanitize=address,undefined"],
    "threads": [*CHECKS, "-fsanitize=thread"],
}
BUILD = os.environ.get("DAMASK_AI_BUILD", "release")
if BUILD not in BUILD_FLAGS:
    sys.exit(f"DAMASK_AI_BUILD is {BUILD!r}; it must be one of {', '.join(BUILD_FLAGS)}")


class BuildWithProtos(build_py):
    def run(self) -> None:
        from grpc_tools import protoc

        outputs = [f"--{kind}_out=." for kind in ("python", "grpc_python", "mypy", "mypy_grpc")]
        protos = sorted(str(path) for path in Path("protos").rglob("*.proto"))
        if protos and protoc.main(["protoc", "-Iprotos", f"-I{files('grpc_tools') / '_proto'}", *outputs, *protos]):
            sys.exit("protoc could not compile the files in protos/")
        super().run()
        # Beside their generated code, so that a client in another language can be built from an installation.
        for proto in protos if not self.editable_mode else ():
            self.copy_file(proto, str(Path(self.build_lib, Path(proto).relative_to("protos"))))


def extension(source: Path) -> Extension:
    flags = [] if sys.platform == "win32" else BUILD_FLAGS[BUILD]
    return Extension(
        ".".join(source.with_suffix("").parts),
        [str(source)],
        include_dirs=[str(source.parent)],
        depends=[str(header) for header in source.parent.glob("*.h")],
        extra_compile_args=flags,
        extra_link_args=[flag for flag in flags if flag.startswith("-fsanitize")],
    )


setup(
    packages=find_packages(include=["damask_ai*"]) + find_packages("server"),
    ext_modules=cythonize(
        [extension(source) for source in sorted(Path("damask_ai").rglob("*.pyx"))],
        build_dir=f"build/{BUILD}",
        compiler_directives={
            "language_level": 3,
            "cdivision": True,
            "boundscheck": BUILD != "release",
            "auto_pickle": False,
        },
    ),
    cmdclass={"build_py": BuildWithProtos},
    options={"build_ext": {"parallel": str(os.cpu_count() or 1)}},
)
