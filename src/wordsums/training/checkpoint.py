"""A run's state in one file, so that a killed run goes on where it stopped."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from tokenizers import Tokenizer

from wordsums.errors import RecipeError
from wordsums.files.output import drafted
from wordsums.inference.folder import InputSettings, Manifest
from wordsums.training.adapters import add_adapters
from wordsums.training.networks.kinds import check_trust
from wordsums.training.networks.network import Model, make_network
from wordsums.training.recipe import Recipe

FORMAT_VERSION = 2
CHECKPOINT = "checkpoint.safetensors"

OptimiserState = dict[int, dict[str, torch.Tensor]]


@dataclass
class Progress:
    """How far a run has come. `history` has a record for each validation."""

    steps: int = 0
    samples: int = 0
    stage: int = 0
    seconds: float = 0
    total: int = 0
    """The samples that the whole run will have."""
    kept: dict[str, float] = field(default_factory=dict)
    """The validation of the weights that the folder holds."""
    losses: list[float] = field(default_factory=list)
    """The training batches' losses since the last validation."""
    history: list[dict[str, float]] = field(default_factory=list)
    known: dict[str, bool] = field(default_factory=dict)
    """By fingerprint, whether the network had mastered a row when it last met it."""
    known_by_stage: list[list[int]] = field(default_factory=list)
    """The mastered rows as each stage began, which fix that stage's draw."""

    def known_before(self, stage: int) -> set[int]:
        """The fingerprints of the rows that were mastered when this stage began, or are now if it is beginning."""
        if stage == len(self.known_by_stage):
            self.known_by_stage.append([int(key) for key, is_known in self.known.items() if is_known])
        return set(self.known_by_stage[stage])


def save_checkpoint(folder: Path, recipe: Recipe, model: Model, optimiser: OptimiserState, progress: Progress) -> None:
    """Replace the folder's checkpoint in one step."""
    tensors = {f"network/{name}": tensor for name, tensor in model.network.state_dict().items()}
    tensors |= {f"optimiser/{place}/{key}": value for place, state in optimiser.items() for key, value in state.items()}
    tensors["trained_on"] = torch.tensor(sorted(model.trained_on), dtype=torch.int64)
    metadata = {
        "format_version": str(FORMAT_VERSION),
        "recipe": recipe.model_dump_json(exclude_unset=True),
        "manifest": model.manifest.model_dump_json(),
        "tokenizer": model.tokenizer.to_str(),
        "progress": json.dumps(asdict(progress)),
    }
    with drafted(folder / CHECKPOINT) as draft:
        save_file(tensors, draft, metadata)


def as_begun(folder: Path, recipe: Recipe) -> Recipe:
    """The recipe that a folder's run goes on with. A budget is already shared out, so later stages cannot join it."""
    if not (recipe.minutes or recipe.total_samples):
        return recipe
    return recipe.model_copy(update={"stages": recipe.stages[: len(stored_recipe(folder).stages)]})


def stored_recipe(folder: Path) -> Recipe:
    """The recipe of a folder's run, as it stood at the last checkpoint."""
    with _opened(folder) as (metadata, _):
        return Recipe.model_validate_json(metadata["recipe"])


def stored_input(folder: Path) -> InputSettings:
    """How the model of a folder's run takes its texts."""
    with _opened(folder) as (metadata, _):
        return Manifest.model_validate_json(metadata["manifest"]).input


def load_checkpoint(folder: Path, recipe: Recipe) -> tuple[Model, OptimiserState, Progress]:
    """The run in a folder. The recipe may differ from the stored one only in stages that have not begun."""
    with _opened(folder) as (metadata, file):
        tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        progress = Progress(**json.loads(metadata["progress"]))
        earlier = Recipe.model_validate_json(metadata["recipe"])
        manifest = Manifest.model_validate_json(metadata["manifest"])

    begun = None if recipe.minutes or recipe.total_samples else progress.stage + 1  # a budget ties all stages together
    now, then = (r.model_copy(update={"stages": r.stages[:begun]}).model_dump() for r in (recipe, earlier))
    if changed := [key for key in now if now[key] != then[key]]:
        raise RecipeError(
            f"{folder} holds a run of another recipe ({', '.join(changed)} differs). "
            "Choose a new folder, or finish that run with `wordsums resume`."
        )

    check_trust(manifest, [recipe.decoder.kind, recipe.encoder.kind] if recipe.encoder else [])
    network = make_network(manifest)
    model = Model(network, Tokenizer.from_str(metadata["tokenizer"]), manifest, set(tensors["trained_on"].tolist()))
    add_adapters(model, recipe, measure=False)
    network.load_state_dict({name: tensors[f"network/{name}"] for name in network.state_dict()})
    optimiser: OptimiserState = {}
    for name, tensor in tensors.items():
        if name.startswith("optimiser/"):
            _, place, key = name.split("/")
            optimiser.setdefault(int(place), {})[key] = tensor.clone()
    return model, optimiser, progress


@contextmanager
def _opened(folder: Path) -> Iterator[tuple[dict[str, str], safe_open]]:
    path = folder / CHECKPOINT
    if not path.is_file():
        raise RecipeError(f"{folder} holds no run: it has no {CHECKPOINT}.")
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata()
            if int(metadata["format_version"]) > FORMAT_VERSION:
                raise RecipeError(f"The checkpoint {path} has format {metadata['format_version']}: upgrade wordsums.")
            yield metadata, file
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise RecipeError(f"The checkpoint {path} is damaged ({error}). Delete it to start again.") from None
