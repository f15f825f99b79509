"""The one training loop."""

import json
import logging
import math
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from wordsums.errors import RecipeError
from wordsums.training.adapters import adapters_merged, add_adapters
from wordsums.training.checkpoint import (
    CHECKPOINT,
    Progress,
    as_begun,
    load_checkpoint,
    save_checkpoint,
    stored_input,
)
from wordsums.training.curve import plot_curve
from wordsums.training.data.batches import Examples
from wordsums.training.data.mixing import Mixer
from wordsums.training.learner import Learner
from wordsums.training.networks.kinds import decoder_settings, encoder_part
from wordsums.training.processor import sharing_batches
from wordsums.training.recipe import RECIPE, Recipe, load_recipe
from wordsums.training.schedule import cuts, rate_factor, scaled
from wordsums.training.skimming import add_skimmer
from wordsums.training.storage import copy_skimmer, initial_input, initial_model, save_model, start_folder
from wordsums.training.validation import VALUE_ACCURACY, Validation, has_levelled

CHECKPOINT_SECONDS = 180
HISTORY_FORMAT_VERSION = 1
_LEAST_SECONDS_BETWEEN_PLOTS = 20
_MOST_PREPARED_FORMS = 100_000
_TRIAL_STEPS, _TRIAL_SHARE = 48, 0.04
"""A budget in minutes is fitted by timing so many steps, or as many as take this share of it."""

log = logging.getLogger(__name__)


def train(recipe: Recipe, output: Path, on_step: Callable[[Progress], None] = lambda _: None) -> Progress:
    """Train, or resume the run that `output` holds. After each validation the folder works as a model."""
    start = recipe if (output / CHECKPOINT).is_file() else _with_trained_start(recipe, output, on_step)
    with sharing_batches(recipe) as threads:
        return _train(recipe, start, output, on_step, threads)


def _train(recipe: Recipe, start: Recipe, output: Path, on_step: Callable[[Progress], None], threads: int) -> Progress:
    is_resumed = (output / CHECKPOINT).is_file()
    if not is_resumed and output.exists() and (output.is_file() or any(output.iterdir())):
        raise RecipeError(f"{output} is not empty, and holds no run to resume. Choose a new folder.")
    if is_resumed:
        recipe = as_begun(output, recipe)
    encoder_part(recipe)  # a fault in either kind shows before the data is loaded
    decoder_settings(recipe)
    mixer = Mixer(recipe, stored_input(output) if is_resumed else initial_input(start))
    whole, rows = mixer.in_samples(), mixer.training_rows()
    if is_resumed:
        model, state, progress = load_checkpoint(output, recipe)
        log.info("Resuming after %s samples.", f"{progress.samples:,}")
    else:
        model, state, progress = initial_model(start, rows), {}, Progress()
        add_adapters(model, recipe)

    examples = Examples(model, recipe.equivalent_forms)
    if len(rows) <= min(recipe.total_samples or whole.samples, _MOST_PREPARED_FORMS / recipe.equivalent_forms):
        examples.keep(rows)
    validation = examples.of(sorted(mixer.validation_rows(), key=lambda problem: len(problem.text)))
    is_chosen = recipe.keep == "best" and validation
    by_value = Validation([example.problem for example in validation], recipe.validation_voters) if is_chosen else None
    if recipe.minutes and not is_resumed:
        progress.total = _samples_that_fit(
            Learner(whole, replace(model, trained_on=set()), examples, {}, Progress(), threads), mixer
        )
    plan = scaled(whole, progress.total if recipe.minutes else recipe.total_samples)
    progress.total = plan.samples
    for cut in cuts(whole, plan):
        log.info("The budget cuts the recipe. %s", cut)
    learner = Learner(plan, model, examples, state, progress, threads)
    run = _Run(recipe, whole, output, learner)
    if not is_resumed:
        output.mkdir(parents=True, exist_ok=True)
        run.save()
        if start.start_from:
            copy_skimmer(start_folder(start), output)

    tokenizer = model.tokenizer
    batches = mixer.batches(plan.stages, progress.steps, progress.known_before, lambda t: len(tokenizer.encode(t)))
    for place, batch in batches:
        if run.has_levelled():
            log.info("Stopping after %s samples, as validation has stopped rising.", f"{progress.samples:,}")
            break
        progress.stage, stage = place, plan.stages[place]
        seen = progress.samples - sum(earlier.samples for earlier in plan.stages[:place])
        learner.step(batch, rate_factor(stage, seen))
        is_stage_end = seen + len(batch) == stage.samples
        if is_stage_end or progress.samples % recipe.validate_every < len(batch):
            run.publish(learner.validate(validation, by_value), is_stage_end)
        elif time.monotonic() - run.saved_at > CHECKPOINT_SECONDS:
            run.save()
        on_step(progress)
    if recipe.skimmer:
        add_skimmer(output, rows, recipe.seed)
    return progress


def _with_trained_start(recipe: Recipe, output: Path, on_step: Callable[[Progress], None]) -> Recipe:
    """If the recipe starts from another recipe, train that one beside `output`, and start from its folder."""
    if not (recipe.start_from or "").startswith(RECIPE):
        return recipe
    earlier = load_recipe((recipe.start_from or "").removeprefix(RECIPE))
    _refuse_circle(recipe)
    folder = output.with_name(f"{output.name}-start")
    train(earlier, folder, on_step)
    return recipe.model_copy(update={"start_from": str(folder)})


def _refuse_circle(recipe: Recipe) -> None:
    named: set[str] = set()
    while (start := recipe.start_from or "").startswith(RECIPE):
        if start in named:
            raise RecipeError(f"The recipe {start.removeprefix(RECIPE)} starts from itself.")
        named.add(start)
        recipe = load_recipe(start.removeprefix(RECIPE))


def _samples_that_fit(trial: Learner, mixer: Mixer) -> int:
    """Time a few steps of each stage, at a rate of zero. A stage's first step is slow, and is not counted."""
    plan, progress = trial.plan, trial.progress
    budget, seconds = 60 * (plan.minutes or 0), 0.0
    for place, stage in enumerate(plan.stages):
        progress.stage = place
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


def _merit(record: dict[str, float]) -> tuple[float, float]:
    return record.get(VALUE_ACCURACY, 0), -record.get("validation_loss", math.inf)


class _Run:
    """A run's folder."""

    def __init__(self, recipe: Recipe, whole: Recipe, output: Path, learner: Learner) -> None:
        self.recipe, self.whole, self.output, self.learner = recipe, whole, output, learner
        self.saved_at = time.monotonic()

    def has_levelled(self) -> bool:
        """Whether the recipe's patience has run out. It counts from the end of the last stage's warm-up."""
        plan = self.learner.plan
        warmed_up = plan.samples - plan.stages[-1].samples + plan.stages[-1].warm_up
        return has_levelled(self.learner.progress.history, plan.patience, warmed_up)

    def publish(self, record: dict[str, float], is_stage_end: bool) -> None:
        progress = self.learner.progress
        if self.recipe.keep == "last" or _merit(record) >= _merit(progress.kept):
            progress.kept = record
            with adapters_merged(self.learner.model.network):
                save_model(self.learner.model, self.output)
        history = {
            "format_version": HISTORY_FORMAT_VERSION,
            "recipe": self.recipe.model_dump(mode="json", exclude_unset=True),
            "planned_samples": self.whole.samples,
            "samples": progress.samples,
            "cuts": cuts(self.whole, self.learner.plan),
            "has_levelled": self.has_levelled(),
            "seconds": round(progress.seconds, 1),
            "kept": progress.kept,
            "history": progress.history,
        }
        (self.output / "history.json").write_text(json.dumps(history, indent=1) + "\n", encoding="utf-8")
        if is_stage_end or self.has_levelled() or time.monotonic() - self.saved_at > _LEAST_SECONDS_BETWEEN_PLOTS:
            plot_curve(progress.history, self.recipe.name, self.output / "curve.png")
            self.save()

    def save(self) -> None:
        state = self.learner.optimiser.state_dict()["state"]
        save_checkpoint(self.output, self.recipe, self.learner.model, state, self.learner.progress)
        self.saved_at = time.monotonic()
