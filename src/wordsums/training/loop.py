"""The one training loop."""

import json
import logging
import math
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import fmean

import torch

from wordsums.errors import RecipeError
from wordsums.hashing import stable_hash
from wordsums.problem import Problem
from wordsums.training.checkpoint import (
    CHECKPOINT,
    OptimiserState,
    Progress,
    as_begun,
    load_checkpoint,
    save_checkpoint,
)
from wordsums.training.curve import plot_curve
from wordsums.training.data.batches import Example, Examples
from wordsums.training.data.mixing import Mixer
from wordsums.training.networks.kinds import decoder_settings, encoder_part
from wordsums.training.networks.network import Model
from wordsums.training.networks.pretrained import freeze
from wordsums.training.objective import Scores, score
from wordsums.training.parts import Encoded
from wordsums.training.recipe import Recipe
from wordsums.training.schedule import rate_factor, scaled
from wordsums.training.storage import initial_model, save_model

CHECKPOINT_SECONDS = 180
HISTORY_FORMAT_VERSION = 1
_KNOWN_SURPRISE = -math.log(0.85)
"""A row counts as mastered when its label gets this probability before the network learns from it."""
_LEAST_SECONDS_BETWEEN_PLOTS = 20
_MOST_PREPARED_FORMS = 100_000
_TRIAL_STEPS, _TRIAL_SHARE = 48, 0.04
"""A budget in minutes is fitted by timing so many steps, or as many as take this share of it."""

log = logging.getLogger(__name__)


def train(recipe: Recipe, output: Path, on_step: Callable[[Progress], None] = lambda _: None) -> Progress:
    """Train, or resume the run that `output` holds. After each validation the folder works as a model."""
    is_resumed = (output / CHECKPOINT).is_file()
    if not is_resumed and output.exists() and (output.is_file() or any(output.iterdir())):
        raise RecipeError(f"{output} is not empty, and holds no run to resume. Choose a new folder.")
    if is_resumed:
        recipe = as_begun(output, recipe)
    encoder_part(recipe)  # a fault in either kind shows before the data is loaded
    decoder_settings(recipe)
    mixer = Mixer(recipe)
    whole, rows = mixer.in_samples(), mixer.training_rows()
    if is_resumed:
        model, state, progress = load_checkpoint(output, recipe)
        log.info("Resuming after %s samples.", f"{progress.samples:,}")
    else:
        model, state, progress = initial_model(recipe, rows), {}, Progress()

    examples = Examples(model, recipe.equivalent_forms)
    if len(rows) <= min(recipe.total_samples or whole.samples, _MOST_PREPARED_FORMS / recipe.equivalent_forms):
        examples.keep(rows)
    validation = examples.of(sorted(mixer.validation_rows(), key=lambda problem: len(problem.text)))
    if recipe.minutes and not is_resumed:
        progress.total = _samples_that_fit(
            _Learner(whole, replace(model, trained_on=set()), examples, {}, Progress()), mixer
        )
        log.info("%s of the recipe's %s samples fit in the budget.", f"{progress.total:,}", f"{whole.samples:,}")
    plan = scaled(whole, progress.total if recipe.minutes else recipe.total_samples)
    progress.total = plan.samples
    learner = _Learner(plan, model, examples, state, progress)
    run = _Run(recipe, whole.samples, output, learner)
    if not is_resumed:
        output.mkdir(parents=True, exist_ok=True)
        run.save()

    tokenizer = model.tokenizer
    batches = mixer.batches(plan.stages, progress.steps, progress.known_before, lambda t: len(tokenizer.encode(t)))
    for progress.stage, batch in batches:
        stage = plan.stages[progress.stage]
        seen = progress.samples - sum(earlier.samples for earlier in plan.stages[: progress.stage])
        learner.step(batch, rate_factor(stage, seen))
        is_stage_end = seen + len(batch) == stage.samples
        if is_stage_end or progress.samples % recipe.validate_every < len(batch):
            run.publish(learner.validate(validation), is_stage_end)
        elif time.monotonic() - run.saved_at > CHECKPOINT_SECONDS:
            run.save()
        on_step(progress)
    return progress


def _samples_that_fit(trial: "_Learner", mixer: Mixer) -> int:
    """Time a few steps of each stage, at a rate of zero. A stage's first step is slow, and is not counted."""
    plan, progress = trial.plan, trial.progress
    budget, seconds = 60 * (plan.minutes or 0), 0.0
    for progress.stage, stage in enumerate(plan.stages):
        first, *others = (batch for _, batch in islice(mixer.batches([stage]), _TRIAL_STEPS))
        trial.step(first, 0)
        began, samples = progress.seconds, 0
        for batch in others or [first]:
            trial.step(batch, 0)
            samples += len(batch)
            if progress.seconds - began > _TRIAL_SHARE * budget / len(plan.stages):
                break
        seconds += (progress.seconds - began) * stage.samples / samples
    return max(1, int(plan.samples * min(budget / seconds, 1)))


def _has_bfloat16(device: str) -> bool:
    return torch.cuda.is_bf16_supported() if device == "cuda" else bool(torch.cpu._is_avx512_bf16_supported())


class _Learner:
    """A network and its optimiser, part of the way through a plan: a recipe whose stages have their final sizes."""

    def __init__(
        self, plan: Recipe, model: Model, examples: Examples, state: OptimiserState, progress: Progress
    ) -> None:
        for stage in plan.stages:
            if absent := set(stage.traversals or ()) - set(model.manifest.decoder.traversals):
                raise RecipeError(f"A stage trains the traversal {min(absent)!r}, for which there is no decoder.")
        self.plan, self.model, self.examples, self.progress = plan, model, examples, progress
        self.recent: list[tuple[list[Example], Encoded]] = []
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.is_bfloat16 = plan.bfloat16 and _has_bfloat16(self.device)
        network = model.network.to(self.device).train()
        if network.is_pretrained:
            freeze(network.encoder, plan.frozen_layers, plan.frozen_embeddings)
        pretrained = set(network.encoder.parameters() if network.is_pretrained else ())
        self.trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
        groups = [{"params": [p for p in self.trained if (p in pretrained) == wanted]} for wanted in (True, False)]
        chosen = plan.optimiser
        self.optimiser = (torch.optim.AdamW if chosen.kind == "adamw" else torch.optim.Adam)(
            groups, betas=chosen.betas, eps=chosen.epsilon, weight_decay=chosen.weight_decay, fused=True
        )
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": state})

    def score(self, examples: list[Example], encoded: Encoded | None = None) -> Scores:
        traversals = self.plan.stages[self.progress.stage].traversals or self.model.manifest.decoder.traversals
        with torch.autocast(self.device, torch.bfloat16, enabled=self.is_bfloat16):
            return score(self.model, examples, traversals, self.plan.other_decoders_weight, encoded)

    def step(self, batch: list[Problem], factor: float) -> None:
        plan, progress, began, worked = self.plan, self.progress, time.monotonic(), time.process_time()
        torch.manual_seed(stable_hash(plan.seed, progress.steps))  # so that a resumed run drops out the same units
        for group, rate in zip(self.optimiser.param_groups, (plan.encoder_rate, plan.decoder_rate), strict=True):
            group["lr"] = rate * factor
        if examples := self.examples.of(batch):
            scores = self.learn(examples)
            progress.losses.append(scores.surprise.mean().item())
            for example, surprise in zip(examples, scores.surprise.tolist(), strict=True):
                progress.known[str(example.fingerprint)] = surprise < _KNOWN_SURPRISE
                self.model.trained_on.add(example.fingerprint)
            self.replay(examples, scores.encoded)
        progress.steps += 1
        progress.samples += len(batch)
        waited, worked = time.monotonic() - began, time.process_time() - worked
        progress.seconds += min(waited, worked) if self.device == "cpu" and worked else waited

    def learn(self, examples: list[Example], encoded: Encoded | None = None) -> Scores:
        scores = self.score(examples, encoded)
        if not math.isfinite(scores.loss.item()):
            raise RecipeError(f"The loss diverged after {self.progress.samples:,} samples. Try lower rates.")
        scores.loss.backward()
        if self.plan.optimiser.clip:
            torch.nn.utils.clip_grad_norm_(self.trained, self.plan.optimiser.clip, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return scores

    def replay(self, examples: list[Example], encoded: Encoded) -> None:
        """Train the decoders again on earlier batches, from the encoder's states as they were: a tenth of the cost."""
        lags = self.plan.stages[self.progress.stage].replay_after
        self.recent = [(examples, encoded), *self.recent[: max(lags, default=0)]]
        for lag in lags:
            if lag < len(self.recent):
                self.learn(*self.recent[lag])

    @torch.no_grad()
    def validate(self, examples: list[Example]) -> dict[str, float]:
        progress, size = self.progress, self.plan.batch_size
        record = {"samples": progress.samples, "seconds": progress.seconds}
        if progress.losses:
            record["training_loss"] = fmean(progress.losses)
        self.model.network.eval()
        if scores := [self.score(examples[start : start + size]) for start in range(0, len(examples), size)]:
            record["validation_loss"] = torch.cat([s.surprise for s in scores]).mean().item()
            record["validation_accuracy"] = 100 * torch.cat([s.is_right for s in scores]).float().mean().item()
        self.model.network.train()
        progress.history.append({key: round(value, 3) for key, value in record.items()})
        progress.losses.clear()
        log.info(", ".join(f"{key.replace('_', ' ')} {value:,g}" for key, value in progress.history[-1].items()))
        return progress.history[-1]


def _merit(record: dict[str, float]) -> tuple[float, float]:
    return record.get("validation_accuracy", 0), -record.get("validation_loss", math.inf)


class _Run:
    """A run's folder."""

    def __init__(self, recipe: Recipe, planned_samples: int, output: Path, learner: _Learner) -> None:
        self.recipe, self.planned_samples, self.output, self.learner = recipe, planned_samples, output, learner
        self.saved_at = time.monotonic()

    def publish(self, record: dict[str, float], is_stage_end: bool) -> None:
        progress = self.learner.progress
        if self.recipe.keep == "last" or _merit(record) >= _merit(progress.kept):
            progress.kept = record
            save_model(self.learner.model, self.output)
        history = {
            "format_version": HISTORY_FORMAT_VERSION,
            "recipe": self.recipe.model_dump(mode="json", exclude_unset=True),
            "planned_samples": self.planned_samples,
            "samples": progress.samples,
            "seconds": round(progress.seconds, 1),
            "kept": progress.kept,
            "history": progress.history,
        }
        (self.output / "history.json").write_text(json.dumps(history, indent=1) + "\n", encoding="utf-8")
        if is_stage_end or time.monotonic() - self.saved_at > _LEAST_SECONDS_BETWEEN_PLOTS:
            plot_curve(progress.history, self.recipe.name, self.output / "curve.png")
            self.save()

    def save(self) -> None:
        state = self.learner.optimiser.state_dict()["state"]
        save_checkpoint(self.output, self.recipe, self.learner.model, state, self.learner.progress)
        self.saved_at = time.monotonic()
