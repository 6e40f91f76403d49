"""SciPy takes every public name of NumPy, and so imports its Fortran wrapper and its test tools.

That is a fifth of a look-up's time. Here they become modules that load when first used.
"""

import importlib.util
import sys

import numpy as np

_UNUSED = ("f2py", "testing")


def defer_unused_numpy() -> None:
    for name in _UNUSED:
        spec = name not in vars(np) and importlib.util.find_spec(f"numpy.{name}")
        if spec and spec.loader:
            spec.loader = importlib.util.LazyLoader(spec.loader)
            module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(np, name, module)
