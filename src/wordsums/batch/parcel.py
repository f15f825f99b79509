"""Sending a solver to workers, each of which loads it once."""

import hashlib
import pickle
import threading
from dataclasses import dataclass
from functools import lru_cache

from wordsums.errors import ModelError, UsageError
from wordsums.solving.solver import Solver

_LOADING = threading.Lock()


def model_fingerprint(solver: Solver) -> str | None:
    """A checksum of the weights, their calibration and search. None for a stand-in that only has `solve`."""
    if not hasattr(solver, "proposer"):
        return None
    settings = solver.calibration.model_dump_json() + solver.proposer.decoding.model_dump_json()
    return hashlib.sha256((solver.proposer.manifest.checksum + settings).encode()).hexdigest()


@dataclass(frozen=True)
class Parcel:
    """A solver's path and options. Unlike a pickled solver, it loads nothing when it arrives."""

    pickled: bytes
    fingerprint: str | None

    @classmethod
    def of(cls, solver: Solver) -> "Parcel":
        """Pack a solver."""
        try:
            return cls(pickle.dumps(solver), model_fingerprint(solver))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise UsageError(f"The solver cannot be sent to workers: {error}.") from None

    def open(self) -> Solver:
        """This process's copy of the solver."""
        with _LOADING:
            return _load(self)


@lru_cache(maxsize=2)
def _load(parcel: Parcel) -> Solver:
    solver: Solver = pickle.loads(parcel.pickled)  # noqa: S301 - made by Parcel.of, never read from a file
    if model_fingerprint(solver) != parcel.fingerprint:
        raise ModelError(f"A worker's model in {solver.folder} is not the one that the batch began with.")
    return solver
