"""Recipes: what to train, on which data, for how long. See docs/recipes.md."""

import tomllib
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, ValidationError, model_validator

from wordsums.errors import RecipeError
from wordsums.expression import Traversal
from wordsums.inference.folder import POINTER, PRETRAINED, Decoding, InputSettings, Settings, describe

FORMAT_VERSION = 1
USERS_DATA = "{data}"
IMPORT = "import:"
RECIPE = "recipe:"
RECIPES = Path(__file__).with_name("recipes")

Share = Annotated[float, Field(ge=0, lt=1)]
Rate = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class _Choice(Settings):
    """A table whose other keys belong to its kind, which checks them."""

    model_config = ConfigDict(extra="allow")

    @property
    def options(self) -> dict[str, Any]:
        """The kind's own keys."""
        return dict(self.model_extra or {})


class EncoderSettings(_Choice):
    """Word vectors, from a pretrained model (`name`) or a table (`embedding`), and the kind of encoder above them."""

    kind: str = PRETRAINED
    name: str = ""
    layers: int | None = Field(default=None, ge=1)
    vocabulary: int | None = Field(default=None, ge=300)
    pretrained_dropout: bool = False
    mask_passes: int = Field(default=0, ge=0, le=8)
    embedding: int = Field(default=0, ge=0)
    embedding_range: Rate = 0
    least_count: int = Field(default=1, ge=1)

    @property
    def options(self) -> dict[str, Any]:
        """The kind's own keys. `layers` is one, unless the pretrained model is the whole encoder."""
        return super().options | ({"layers": self.layers} if self.layers and self.kind != PRETRAINED else {})

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.name or self.embedding):
            raise ValueError("give a pretrained model's name, or the width of an embedding")
        if self.embedding and (self.mask_passes or self.vocabulary):
            raise ValueError("mask_passes and vocabulary are for a pretrained model, and cannot go with embedding")
        return self


class DecoderChoice(_Choice):
    """A decoder of one kind for each traversal."""

    kind: str = POINTER
    traversals: list[Traversal] = Field(default=["pre"], min_length=1)
    most_symbols: int = Field(default=48, ge=4, le=200)


class Optimiser(Settings):
    """Adam, with weight decay in the gradient or apart from it. `clip` bounds the gradient's norm, unless it is 0."""

    kind: Literal["adam", "adamw"] = "adamw"
    betas: tuple[Share, Share] = (0.9, 0.98)
    epsilon: float = Field(default=1e-6, gt=0)
    weight_decay: Rate = 0.01
    clip: Rate = 1


class Source(Settings):
    """One data set in a stage's mix. `weight` is its share of the samples, whatever its size."""

    name: str
    weight: float = Field(default=1, gt=0)
    kinds: tuple[str, ...] = ()
    other_kinds_than: tuple[str, ...] = ()
    most_per_story: int | None = Field(default=None, ge=1)
    most_operations: int | None = Field(default=None, ge=0)
    most_words: int | None = Field(default=None, ge=1)
    explained_constants: bool = False
    incomplete: bool = False
    variants: float = Field(default=0, ge=0, le=1)


class Stage(Settings):
    """A run of samples. The rates' factor moves in a line from `rate[0]` to `rate[1]`, after any warm-up."""

    samples: int = Field(default=0, ge=0)
    epochs: Rate = 0
    data: list[Source] = Field(min_length=1)
    rate: tuple[Rate, Rate] = (1, 0)
    warm_up: int = Field(default=0, ge=0)
    decay: Literal["line", "inverse_root"] = "line"
    halvings: int = Field(default=0, ge=0)
    halve_every: Rate = 0
    """In epochs or in samples, as the stage's own length is."""
    replay_after: list[Annotated[int, Field(ge=1, le=1000)]] = Field(default_factory=list)
    frozen_encoder: bool = False
    skip_known: Share = 0
    traversals: list[Traversal] | None = Field(default=None, min_length=1)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.samples) == bool(self.epochs):
            raise ValueError("give either samples or epochs")
        if self.halvings and self.halve_every:
            raise ValueError("give halvings or halve_every, not both")
        return self


class Recipe(Settings):
    """A whole training run."""

    format_version: int = Field(default=FORMAT_VERSION, ge=1, le=FORMAT_VERSION)
    name: str
    seed: int = Field(default=0, ge=0)
    start_from: str | None = None
    encoder: EncoderSettings | None = None
    decoder: DecoderChoice = Field(default_factory=DecoderChoice)
    input: InputSettings = Field(default_factory=InputSettings)
    decoding: Decoding = Field(default_factory=Decoding)
    optimiser: Optimiser = Field(default_factory=Optimiser)
    bfloat16: bool = True
    int8: bool = True
    adapter_rank: int = Field(default=0, ge=0, le=1024)
    coverage: bool = False
    skimmer: bool = False
    frozen_embeddings: bool = True
    frozen_layers: int = Field(default=0, ge=0)
    batch_size: int = Field(default=24, ge=1)
    encoder_rate: float = Field(default=5e-5, ge=0)
    decoder_rate: float = Field(default=5e-4, gt=0)
    symbol_rate: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    equivalent_forms: int = Field(default=12, ge=1)
    normalise_labels: bool = False
    other_decoders_weight: Rate = 0.5
    keep: Literal["last", "best"] = "last"
    keep_away_from: list[str] = Field(default_factory=list)
    validation: list[Source] = Field(default_factory=list)
    validation_rows: int = Field(default=300, ge=1)
    validate_every: int = Field(default=2400, ge=1)
    validation_voters: int = Field(default=0, ge=0, le=100)
    patience: int = Field(default=0, ge=0)
    stages: list[Stage] = Field(min_length=1)
    total_samples: int | None = Field(default=None, ge=1)
    minutes: float | None = Field(default=None, gt=0, allow_inf_nan=False)

    @property
    def samples(self) -> int:
        """The samples of all stages, once any epochs have been counted."""
        return sum(stage.samples for stage in self.stages)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.encoder is None) == (self.start_from is None):
            raise ValueError("give either [encoder] or start_from")
        if self.start_from and (tables := self.model_fields_set & {"decoder", "input", "decoding"}):
            raise ValueError(f"[{min(tables)}] cannot be set with start_from, whose own is kept")
        if self.input.task_token and self.decoder.kind == POINTER:
            raise ValueError("input.task_token needs a decoder.kind other than pointer")
        if self.input.task_token and any(stage.frozen_encoder for stage in self.stages):
            raise ValueError("a stage's frozen_encoder cannot go with input.task_token")
        if self.keep == "best" and not self.validation:
            raise ValueError('keep = "best" needs validation data to choose by')
        if (self.patience or self.validation_voters) and self.keep != "best":
            raise ValueError('patience and validation_voters need keep = "best"')
        if self.input.as_published and not self.input.placeholder:
            raise ValueError("input.as_published needs an input.placeholder")
        if self.minutes and self.total_samples:
            raise ValueError("give a budget in minutes or in samples, not both")
        if len(set(self.decoder.traversals)) < len(self.decoder.traversals):
            raise ValueError("decoder.traversals names a traversal twice")
        return self


def adapt(
    recipe: Recipe,
    *,
    data: str | None = None,
    training: str | None = None,
    validation: str | None = None,
    samples: int | None = None,
    minutes: float | None = None,
    seed: int | None = None,
) -> Recipe:
    """The recipe with a path in place of `{data}`, other data to train or validate on, a budget, or another seed.

    `training` takes the place of each stage's sources, and keeps the other settings of the first of them.
    """
    fields = recipe.model_dump(exclude_unset=True)
    for stage in fields["stages"] if training else ():
        stage["data"] = [stage["data"][0] | {"name": training}]
    if validation:
        fields["validation"] = [{"name": validation}]
    sources = [source for stage in fields["stages"] for source in stage["data"]] + fields.get("validation", [])
    if any(USERS_DATA in source["name"] for source in sources) != (data is not None):
        raise RecipeError(f"The recipe {recipe.name} {'does not take' if data else 'needs'} --data.")
    for source in sources:
        source["name"] = source["name"].replace(USERS_DATA, data or "")
    if samples is not None or minutes is not None:
        fields |= {"total_samples": samples, "minutes": minutes}
    return _valid(fields if seed is None else fields | {"seed": seed}, recipe.name)


def recipe_names() -> list[str]:
    """The recipes that ship in the package. Those that begin with `_` are only there to be extended."""
    return sorted(path.stem for path in RECIPES.glob("[!_]*.toml"))


def load_recipe(source: str | Path, overrides: Mapping[str, Any] | None = None) -> Recipe:
    """A shipped recipe by name, or a TOML file. `overrides` are by dotted key, such as `stages.0.epochs`."""
    path = _find(source, Path())
    fields = {"name": path.stem} | _read(path, ())
    overrides = overrides or {}
    for key, value in overrides.items():
        if not key.startswith("stages."):
            _override(fields, key, value)
    if "data" in fields and isinstance(stages := fields.get("stages"), list):
        data = fields.pop("data")
        fields["stages"] = [{"data": deepcopy(data)} | stage if isinstance(stage, dict) else stage for stage in stages]
    for key, value in overrides.items():
        if key.startswith("stages."):
            _override(fields, key, value)
    return _valid(fields, source)


def parse_override(setting: str) -> tuple[str, Any]:
    """`KEY=VALUE` as a key and a TOML value. A value that is not TOML is text."""
    key, equals, value = setting.partition("=")
    if not (key.strip() and equals):
        raise RecipeError(f"--set takes KEY=VALUE, such as decoder.width=128, not {setting!r}.")
    try:
        return key.strip(), tomllib.loads(f"value = {value}")["value"]
    except tomllib.TOMLDecodeError:
        return key.strip(), value.strip()


def _valid(fields: dict[str, Any], source: str | Path) -> Recipe:
    try:
        return Recipe.model_validate(fields)
    except ValidationError as error:
        raise RecipeError(f"The recipe {source} is invalid. {describe(error)}") from None


def _find(source: str | Path, folder: Path) -> Path:
    is_shipped = source in [path.stem for path in RECIPES.glob("*.toml")]
    path = RECIPES / f"{source}.toml" if is_shipped else folder / source
    if not path.is_file():
        raise RecipeError(f"{source} is neither a file nor a recipe. The recipes are: {', '.join(recipe_names())}.")
    return path


def _read(path: Path, extended_by: tuple[Path, ...]) -> dict[str, Any]:
    """A file's keys, over those of the recipe that it extends. A table that changes its kind starts afresh."""
    if path.resolve() in extended_by:
        raise RecipeError(f"The recipe {path} extends itself.")
    try:
        own = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise RecipeError(f"The recipe {path} is not valid TOML: {error}") from None
    if "extends" not in own:
        return own
    fields = _read(_find(str(own.pop("extends")), path.parent), (*extended_by, path.resolve()))
    fields.pop("name", None)
    for key, value in own.items():
        before = fields.get(key)
        if isinstance(value, dict) and isinstance(before, dict):
            is_other_kind = key != "optimiser" and len({str(t["kind"]) for t in (before, value) if "kind" in t}) > 1
            value = value if is_other_kind else before | value
        fields[key] = value
    return fields


def _override(fields: dict[str, Any], key: str, value: Any) -> None:
    *parents, last = key.split(".")
    table: Any = fields
    try:
        for part in parents:
            table = table[int(part)] if isinstance(table, list) else table.setdefault(part, {})
        table[int(last) if isinstance(table, list) else last] = deepcopy(value)
    except (AttributeError, IndexError, TypeError, ValueError):
        raise RecipeError(f"The recipe has no place for the key {key}. Lists count from 0.") from None
