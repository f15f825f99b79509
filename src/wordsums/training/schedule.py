"""How long each stage is, how its rates move, and what a budget does to them."""

import math
from itertools import accumulate

from wordsums.training.recipe import Recipe, Stage


def rate_factor(stage: Stage, seen: int) -> float:
    """What the recipe's rates are multiplied by, after so many of a stage's samples."""
    if seen < stage.warm_up:
        factor = stage.rate[0] * (seen + 1) / stage.warm_up
    elif stage.decay == "inverse_root":
        factor = stage.rate[0] * math.sqrt(max(stage.warm_up, 1) / max(seen, 1))
    else:
        rise = (stage.rate[1] - stage.rate[0]) * (seen - stage.warm_up)
        factor = stage.rate[0] + rise / (stage.samples - stage.warm_up)
    return factor * 0.5 ** _halvings(stage, seen)


def scaled(recipe: Recipe, samples: int | None) -> Recipe:
    """A recipe whose stages are in samples, with so many in all. Warm-ups and halvings keep their own pace."""
    if not samples:
        return recipe
    scale = samples / recipe.samples
    ends = [round(end * scale) for end in accumulate(stage.samples for stage in recipe.stages)]
    stages = [
        _resized(stage, max(end - start, 1)) for stage, start, end in zip(recipe.stages, [0, *ends], ends, strict=False)
    ]
    return recipe.model_copy(update={"stages": stages})


def cuts(whole: Recipe, plan: Recipe) -> list[str]:
    """A sentence for each stage that a budget has shortened, which says what it lost."""
    return [
        f"Stage {number} has {_losses(asked, given)}."
        for number, (asked, given) in enumerate(zip(whole.stages, plan.stages, strict=True), 1)
        if given.samples < asked.samples
    ]


def _losses(asked: Stage, given: Stage) -> str:
    losses = [f"{given.samples:,} of its {asked.samples:,} samples"]
    if (warm_up := min(given.warm_up, given.samples)) < asked.warm_up:
        losses.append(f"{warm_up:,} of the {asked.warm_up:,} that warm up")
    kept, planned = (_halvings(stage, stage.samples - 1) for stage in (given, asked))
    if kept < planned:
        losses.append(f"{kept} of its {planned} halvings")
    return ", and ".join(losses)


def _resized(stage: Stage, samples: int) -> Stage:
    """A rate that moves in a line must still reach its end, so it gets at least half of a shortened stage."""
    is_sloped = stage.decay == "line" and stage.rate[0] != stage.rate[1]
    warm_up = min(stage.warm_up, samples // 2) if is_sloped and samples < stage.samples else stage.warm_up
    pace = {"warm_up": warm_up, "halvings": 0, "halve_every": _halving_interval(stage)}
    return stage.model_copy(update={"samples": samples} | pace)


def _halving_interval(stage: Stage) -> float:
    return stage.samples / (stage.halvings + 1) if stage.halvings else stage.halve_every


def _halvings(stage: Stage, seen: int) -> int:
    interval = _halving_interval(stage)
    return int(seen / interval) if interval else 0
