"""The build step that compiles the kernel, where there is a C compiler.

The environment variable LOOPSAT_KERNEL can insist on one build: `compiled`, `checked` (compiled,
with every index checked) or `python`.
"""

import os
import sys
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUILDS = ("compiled", "checked", "python")
KERNEL = Path(__file__).parent / "loopsat" / "kernel"


class KernelHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build = os.environ.get("LOOPSAT_KERNEL")
        if build and build not in BUILDS:
            raise ValueError(f"LOOPSAT_KERNEL must be one of {', '.join(BUILDS)}, not {build!r}")
        self._scratch = TemporaryDirectory()
        try:
            binaries = [] if build == "python" else compiled(self._scratch.name, build == "checked")
        except (Exception, SystemExit) as error:  # setuptools has many ways to miss a compiler
            if build:
                raise
            print(f"loopsat: the kernel stays in Python, as it cannot be compiled: {error}")
            binaries = []
        if version == "editable":
            install_in_place(binaries)
        elif binaries:
            build_data["force_include"] |= {str(b): f"loopsat/kernel/{b.name}" for b in binaries}
            build_data |= {"pure_python": False, "infer_tag": True}


def compiled(folder: str, checked: bool) -> list[Path]:
    from Cython.Build import cythonize
    from setuptools import Distribution, Extension

    flags = [] if sys.platform == "win32" else ["-O0" if checked else "-O3", "-g0"]
    sources = [types.with_suffix(".py") for types in sorted(KERNEL.glob("*.pxd"))]
    extensions = cythonize(  # type: ignore[no-untyped-call]
        [
            Extension(f"loopsat.kernel.{s.stem}", [str(s)], extra_compile_args=flags)
            for s in sources
        ],
        build_dir=folder,
        include_path=[str(KERNEL.parents[1])],
        quiet=True,
        compiler_directives={
            "annotation_typing": False,  # the annotations are for mypy
            "infer_types": True,
            "wraparound": False,
            "boundscheck": checked,
            "initializedcheck": checked,
        },
    )
    options = {"build_lib": folder, "build_temp": folder, "parallel": os.cpu_count()}
    distribution = Distribution({"ext_modules": extensions, "options": {"build_ext": options}})
    distribution.run_command("build_ext")
    return list(Path(folder, "loopsat", "kernel").iterdir())


def install_in_place(binaries: list[Path]) -> None:
    for old in (*KERNEL.glob("*.so"), *KERNEL.glob("*.pyd")):
        old.unlink()
    for binary in binaries:
        copy(binary, KERNEL)
