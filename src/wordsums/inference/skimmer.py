"""A small second network that skims a problem's words, and says what shape of equation they call for.

It is cheap enough to go over all the training rows several times, so it knows rare cues, such as "complementary" or
"fortnight", that the large network has barely met. Its opinion is evidence for ranking and for the confidence.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from wordsums.inference.backend import Floats
from wordsums.inference.cues import Cues, cues_in, places_among
from wordsums.inference.folder import SKIMMER, Manifest, damaged

RARE = ""
"""Stands for every shape that the training rows seldom had."""


@dataclass(frozen=True)
class Skimmer:
    """The cues' vectors are summed and standardised, and pass through one hidden layer."""

    cues: Cues
    shapes: NDArray[np.bytes_]
    vectors: NDArray[np.int8]  # (cue, width)
    hidden: Floats  # (width, hidden width)
    hidden_bias: Floats
    output: Floats  # (hidden width, shape)
    output_bias: Floats

    def expected(self, text: str) -> dict[str, float]:
        """The log-probability of each common shape, and of `RARE`."""
        total = self.vectors[places_among(self.cues, cues_in(text))].sum(0, dtype=np.float32)
        standard = (total - total.mean()) / (total.std() + 1e-3)
        # einsum keeps to this thread, where a matrix product would wake the BLAS library's own
        hidden = np.maximum(np.einsum("w,wh", standard, self.hidden) + self.hidden_bias, 0)
        scores = np.einsum("h,hs->s", hidden, self.output) + self.output_bias
        scores -= scores.max()
        scores -= np.log(np.exp(scores).sum())
        return dict(zip(self._names, scores.tolist(), strict=True))

    @cached_property
    def _names(self) -> list[str]:
        return [shape.decode() for shape in self.shapes.tolist()]

    def save(self, folder: Path) -> None:
        """Write it into a model folder."""
        np.savez(folder / SKIMMER, **{field.name: getattr(self, field.name) for field in fields(self)})


def read_skimmer(folder: Path, manifest: Manifest) -> Skimmer | None:
    """The skimmer of a folder whose files have been verified, if it has one."""
    if SKIMMER not in manifest.files:
        return None
    try:
        with np.load(folder / SKIMMER, allow_pickle=False) as arrays:
            return Skimmer(**arrays)
    except (BadZipFile, TypeError, ValueError) as error:
        raise damaged(folder, f"{SKIMMER} cannot be read ({error})") from None
