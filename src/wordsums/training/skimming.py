"""Training the skimmer, which takes about a minute for 100,000 rows."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from wordsums.expression.shapes import shape_of
from wordsums.hashing import fingerprint
from wordsums.inference import folder as folders
from wordsums.inference.cues import Cues, cues_in, places_among
from wordsums.inference.skimmer import RARE, Skimmer
from wordsums.problem import Problem

_MOST_CUES, _WIDTH, _HIDDEN_WIDTH = 40_000, 96, 256
_LEAST_ROWS_OF_SHAPE = 6
_EPOCHS, _BATCH_SIZE, _RATE = 5, 512, 6e-3
_CUES_DROPPED = 0.3


def add_skimmer(folder: Path, rows: Sequence[Problem], seed: int) -> None:
    """Train a skimmer on aligned rows, and make it part of a model folder."""
    manifest = folders.read_manifest(folder)
    train_skimmer(rows, seed).save(folder)
    folders.write_trained_on(folder, folders.read_trained_on(folder) | {fingerprint(row.text) for row in rows})
    folders.write_manifest(folder, manifest, [*manifest.files, folders.SKIMMER])


def train_skimmer(rows: Sequence[Problem], seed: int) -> Skimmer:
    """A skimmer that tells the shapes of these rows' labels from their words."""
    texts = [cues_in(row.text) for row in rows]
    labels = [shape_of(row.equation) if row.equation else f"?{row.refusal}" for row in rows]
    shapes = [RARE, *(shape for shape, count in Counter(labels).items() if count >= _LEAST_ROWS_OF_SHAPE)]
    cues, places = _commonest(texts), {shape: place for place, shape in enumerate(shapes)}
    bags = [torch.from_numpy(places_among(cues, text)) for text in texts]

    torch.manual_seed(seed)
    vectors = nn.EmbeddingBag.from_pretrained(0.03 * torch.randn(len(cues), _WIDTH), freeze=False, mode="sum")
    hidden, output = nn.Linear(_WIDTH, _HIDDEN_WIDTH), nn.Linear(_HIDDEN_WIDTH, len(shapes))
    head = nn.Sequential(nn.LayerNorm(_WIDTH, elementwise_affine=False), nn.Dropout(0.1), hidden, nn.ReLU(), output)
    _fit(vectors, head, bags, torch.tensor([places.get(label, 0) for label in labels]))

    weights = vectors.weight.detach()  # their scale is standardised away, so it need not be kept
    rounded = (weights * 127 / weights.abs().max()).round().to(torch.int8)
    layers = (
        array.detach().contiguous().numpy() for layer in (hidden, output) for array in (layer.weight.T, layer.bias)
    )
    return Skimmer(cues, np.array(shapes, dtype=np.bytes_), rounded.numpy(), *layers)


def _commonest(texts: list[Cues]) -> Cues:
    cues, counts = np.unique(np.concatenate(texts), return_counts=True)
    return np.sort(cues[np.argsort(-counts, kind="stable")[:_MOST_CUES]])


def _fit(vectors: nn.Module, head: nn.Module, bags: list[torch.Tensor], labels: torch.Tensor) -> None:
    groups: list[dict[str, Any]] = [
        {"params": vectors.parameters(), "weight_decay": 0.3},
        {"params": head.parameters()},
    ]
    optimiser = torch.optim.AdamW(groups, _RATE, fused=True)
    steps = _EPOCHS * math.ceil(len(bags) / _BATCH_SIZE)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(10 * (step + 1), steps - step) / steps)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(bags)).split(_BATCH_SIZE):
            own = [bags[row] for row in batch.tolist()]
            cues, starts = torch.cat(own), torch.tensor([0, *map(len, own[:-1])]).cumsum(0)
            kept = (torch.rand(len(cues)) >= _CUES_DROPPED).float()
            nn.functional.cross_entropy(head(vectors(cues, starts, kept)), labels[batch]).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
