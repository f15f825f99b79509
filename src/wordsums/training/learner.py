"""Steps of the optimiser, and validation."""

import logging
import math
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor, nn

from wordsums.errors import RecipeError
from wordsums.hashing import stable_hash
from wordsums.problem import Problem
from wordsums.training.adapters import use_int8
from wordsums.training.checkpoint import OptimiserState, Progress
from wordsums.training.data.batches import Example, Examples
from wordsums.training.networks.network import Model, Network
from wordsums.training.networks.pretrained import freeze
from wordsums.training.objective import Scores, score
from wordsums.training.parts import Encoded
from wordsums.training.recipe import Recipe, Stage
from wordsums.training.stored_states import StoredStates
from wordsums.training.validation import VALUE_ACCURACY, Validation

_KNOWN_SURPRISE = -math.log(0.85)
"""A row counts as mastered when its label gets this probability before the network learns from it."""

log = logging.getLogger(__name__)

Result = TypeVar("Result")


class Shard(NamedTuple):
    """One thread's part of a batch. If it is already `encoded`, only the decoders learn from it."""

    examples: list[Example]
    encoded: Encoded | None = None


def has_bfloat16(device: str) -> bool:
    """Whether the hardware itself multiplies in bfloat16. Emulating it is slower than float32."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def _parameter_groups(network: Network, plan: Recipe) -> list[tuple[list[nn.Parameter], float]]:
    """What learns at each of the plan's rates. A checkpoint knows a parameter by its place in this order."""
    encoder, decoders, symbols = [], [], []
    for name, parameter in network.named_parameters():
        if not parameter.requires_grad:
            continue
        if network.is_pretrained and name.startswith("encoder."):
            encoder.append(parameter)
        elif plan.symbol_rate and name.endswith((".symbol_inputs", ".symbol_outputs")):
            symbols.append(parameter)
        else:
            decoders.append(parameter)
    return [(encoder, plan.encoder_rate), (decoders, plan.decoder_rate), (symbols, plan.symbol_rate or 0)]


class Learner:
    """A network and its optimiser, part of the way through a plan: a recipe whose stages have their final sizes.

    Each batch is shared between `threads` threads, whose gradients are summed in a fixed order.
    """

    def __init__(
        self, plan: Recipe, model: Model, examples: Examples, state: OptimiserState, progress: Progress, threads: int
    ) -> None:
        for stage in plan.stages:
            if absent := set(stage.traversals or ()) - set(model.manifest.decoder.traversals):
                raise RecipeError(f"A stage trains the traversal {min(absent)!r}, for which there is no decoder.")
        self.plan, self.model, self.examples, self.progress, self.threads = plan, model, examples, progress, threads
        self.recent: list[list[Shard]] = []
        self.pool = ThreadPoolExecutor(threads)
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.is_bfloat16 = plan.bfloat16 and has_bfloat16(self.device)
        network = model.network.to(self.device).train()
        if network.is_pretrained:
            freeze(network.encoder, plan.frozen_layers, plan.frozen_embeddings)
        if plan.int8 and self.device == "cpu" and not self.is_bfloat16:
            use_int8(network)
        self.stored = StoredStates(network, self.device)
        groups = _parameter_groups(network, plan)
        self.trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
        self.rates = [rate for _, rate in groups]
        chosen = plan.optimiser
        self.optimiser = (torch.optim.AdamW if chosen.kind == "adamw" else torch.optim.Adam)(
            [{"params": parameters} for parameters, _ in groups],
            betas=chosen.betas,
            eps=chosen.epsilon,
            weight_decay=chosen.weight_decay,
            fused=True,
        )
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": state})

    @property
    def stage(self) -> Stage:
        """The stage that the run is in."""
        return self.plan.stages[self.progress.stage]

    def step(self, batch: list[Problem], factor: float) -> None:
        """Learn from a batch, at the plan's rates times `factor`."""
        progress, began, worked = self.progress, time.monotonic(), time.process_time()
        torch.manual_seed(stable_hash(self.plan.seed, progress.steps))  # so that a resumed run drops out the same units
        for group, rate in zip(self.optimiser.param_groups, self.rates, strict=True):
            group["lr"] = rate * factor
        self.model.network.encoder.train(not self.stage.frozen_encoder)
        if not self.stage.frozen_encoder:
            self.stored.clear()
        if examples := self.examples.of(batch):
            shards = [Shard(examples[first :: self.threads]) for first in range(min(self.threads, len(examples)))]
            scores = self._learn(shards)
            self._note(shards, scores)
            self._replay([Shard(shard.examples, s.encoded) for shard, s in zip(shards, scores, strict=True)])
        progress.steps += 1
        progress.samples += len(batch)
        waited, worked = time.monotonic() - began, time.process_time() - worked
        progress.seconds += min(waited, worked) if self.device == "cpu" and worked else waited

    def validate(self, examples: list[Example], by_value: Validation | None = None) -> dict[str, float]:
        """Score held-out examples by their labels, and perhaps by value too. The record joins the history."""
        progress, size = self.progress, self.plan.batch_size
        record = {"samples": progress.samples, "seconds": progress.seconds}
        if progress.losses:
            record["training_loss"] = fmean(progress.losses)
        self.model.network.eval()
        shards = [Shard(examples[start : start + size]) for start in range(0, len(examples), size)]
        if scores := self._map(torch.no_grad()(self._score), shards):
            record["validation_loss"] = torch.cat([s.surprise for s in scores]).mean().item()
            record["validation_accuracy"] = 100 * torch.cat([s.is_right for s in scores]).float().mean().item()
        if by_value:
            self.model.network.cpu()
            record[VALUE_ACCURACY] = by_value.accuracy(self.model)
        self.model.network.to(self.device).train()
        progress.history.append({key: round(value, 3) for key, value in record.items()})
        progress.losses.clear()
        log.info(", ".join(f"{key.replace('_', ' ')} {value:,g}" for key, value in progress.history[-1].items()))
        return progress.history[-1]

    def _map(self, work: Callable[[Shard], Result], shards: Iterable[Shard]) -> list[Result]:
        return list(self.pool.map(work, shards) if self.threads > 1 else map(work, shards))

    def _score(self, shard: Shard) -> Scores:
        traversals = self.stage.traversals or self.model.manifest.decoder.traversals
        with torch.autocast(self.device, torch.bfloat16, enabled=self.is_bfloat16):
            encoded = shard.encoded
            if encoded is None and self.stage.frozen_encoder:
                encoded = self.stored.encode([example.inputs[traversals[0]] for example in shard.examples])
            return score(self.model, shard.examples, traversals, self.plan.other_decoders_weight, encoded)

    def _learn(self, shards: list[Shard]) -> list[Scores]:
        samples = sum(len(shard.examples) for shard in shards)

        def differentiate(shard: Shard) -> tuple[Scores, tuple[Tensor | None, ...]]:
            scores = self._score(shard)
            if not math.isfinite(scores.loss.item()):
                raise RecipeError(f"The loss diverged after {self.progress.samples:,} samples. Try lower rates.")
            share = len(shard.examples) / samples
            return scores, torch.autograd.grad(scores.loss * share, self.trained, allow_unused=True)

        results = self._map(differentiate, shards)
        for place, parameter in enumerate(self.trained):
            parts = [part for _, gradients in results if (part := gradients[place]) is not None]
            if parts:
                parameter.grad = torch.empty_like(parameter).copy_(parts[0])  # the fused optimiser needs this layout
                for part in parts[1:]:
                    parameter.grad += part
        if self.plan.optimiser.clip:
            nn.utils.clip_grad_norm_(self.trained, self.plan.optimiser.clip, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return [scores for scores, _ in results]

    def _note(self, shards: list[Shard], scores: list[Scores]) -> None:
        examples = [example for shard in shards for example in shard.examples]
        surprises = torch.cat([s.surprise for s in scores])
        self.progress.losses.append(surprises.mean().item())
        for example, surprise in zip(examples, surprises.tolist(), strict=True):
            self.progress.known[str(example.fingerprint)] = surprise < _KNOWN_SURPRISE
            self.model.trained_on.add(example.fingerprint)

    def _replay(self, shards: list[Shard]) -> None:
        """Train the decoders again on earlier batches, from the encoder's states as they were."""
        lags = self.stage.replay_after
        self.recent = [shards, *self.recent[: max(lags, default=0)]]
        for lag in lags:
            if lag < len(self.recent):
                self._learn(self.recent[lag])
