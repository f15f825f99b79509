"""Solve English maths word problems offline."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from wordsums.errors import (
    EquationError,
    FileError,
    MissingExtraError,
    ModelError,
    RecipeError,
    UnreadableError,
    UsageError,
    WordsumsError,
)

if TYPE_CHECKING:
    from wordsums.problem import Problem
    from wordsums.solving.solution import Solution
    from wordsums.solving.solver import Solver

__all__ = [
    "EquationError",
    "FileError",
    "MissingExtraError",
    "ModelError",
    "Problem",
    "RecipeError",
    "Solution",
    "Solver",
    "UnreadableError",
    "UsageError",
    "WordsumsError",
]

# These libraries report their use unless told not to before they are imported. Worker processes inherit the setting.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

# Imported on first use, so that the command line starts quickly.
_HOMES = {"Problem": "problem", "Solution": "solving.solution", "Solver": "solving.solver"}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"wordsums.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'wordsums' has no attribute {name!r}")
