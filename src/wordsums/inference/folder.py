"""The model folder: a manifest, a tokenizer, weights, and what was measured for them. See docs/training.md."""

import hashlib
import json
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, SerializerFunctionWrapHandler, ValidationError, model_serializer
from tokenizers import Tokenizer

from wordsums.errors import ModelError
from wordsums.expression import Traversal
from wordsums.inference.vocabulary import Vocabulary

FORMAT_VERSION = 2
SHIPPED = Path(__file__).parent.parent / "weights"
MANIFEST = "manifest.json"
TOKENIZER = "tokenizer.json"
SKIMMER = "skimmer.npz"
TRAINED_ON = "trained-on.bin"
PRETRAINED, POINTER = "pretrained", "pointer"
"""The kinds of encoder and decoder that make up our own network."""
PLACEHOLDERS = 24
"""How many operands a decoder of any other kind has symbols for."""

FileName = Annotated[str, Field(pattern=r"^[\w-][\w.-]*$")]


class Settings(BaseModel):
    """A typed record that refuses unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class DecoderSettings(Settings):
    """The decoders: one for each traversal. The first one searches, and the others rescore.

    The sizes are those of pointer decoders. Any other kind has its `options` instead.
    """

    kind: str = POINTER
    options: dict[str, Any] = Field(default_factory=dict)
    traversals: list[Traversal] = Field(default=["pre"], min_length=1)
    width: int = Field(default=256, ge=1)
    layers: int = Field(default=2, ge=1)
    heads: int = Field(default=8, ge=1)
    feed_forward: int = Field(default=768, ge=1)
    most_symbols: int = Field(default=48, ge=4, le=200)
    coverage: bool = False
    """Whether each step is told which of the text's numbers have been written."""

    @model_serializer(mode="wrap")
    def _only_what_applies(self, serialise: SerializerFunctionWrapHandler) -> dict[str, Any]:
        pointers_own = ("width", "layers", "heads", "feed_forward", "coverage")
        unused = ("kind", "options") if self.kind == POINTER else pointers_own
        return {key: value for key, value in serialise(self).items() if key not in unused}


class Part(Settings):
    """The kind of encoder that stands above the word vectors."""

    kind: str = PRETRAINED
    options: dict[str, Any] = Field(default_factory=dict)


class InputSettings(Settings):
    """How a text is shown to the encoder."""

    placeholder: str = Field(default="", max_length=20)
    """What stands for each quantity, with `{}` for its place. Empty, the digits are shown."""
    as_published: bool = False
    """Whether only numbers in digits get placeholders, and the words keep their case, as in the papers' code."""
    task_token: bool = False
    """Whether the text ends by naming the traversal to write."""
    words_and_times: bool = False
    """Whether decoders can point at the text's words and clock times too. Training sets it if labels need it."""


class Decoding(Settings):
    """How a model's equations are searched for."""

    checks: bool = True
    """Whether our screening, pooling, rescoring and sense checks apply. Otherwise the likeliest sequence stands."""
    beam: int | None = Field(default=None, ge=1, le=100)


class StoredArray(Settings):
    """Where an array's little-endian bytes lie."""

    file: FileName
    offset: int
    shape: list[int]
    dtype: Literal["float32", "int8"]


class StoredParameter(Settings):
    """A torch parameter: `values`, transposed back if it says so, times any scales for its rows and its columns."""

    values: StoredArray
    scale: StoredArray | None = None
    column_scale: StoredArray | None = None
    transposed: bool = False


class Manifest(Settings):
    """All that is needed to run a network, or to rebuild it in torch."""

    format_version: int = FORMAT_VERSION
    name: str
    backend: str
    symbols: list[str]
    constants: list[str]
    most_tokens: int
    encoder: dict[str, Any]
    """The pretrained encoder's Hugging Face configuration, unless there is an `embedding`."""
    embedding: int = Field(default=0, ge=0)
    """The width of a plain table of word embeddings, which has `words` rows."""
    words: int = Field(default=0, ge=0)
    mask_passes: int = Field(default=0, ge=0, le=8)
    body: Part = Field(default_factory=Part)
    decoder: DecoderSettings
    input: InputSettings = Field(default_factory=InputSettings)
    decoding: Decoding = Field(default_factory=Decoding)
    files: dict[FileName, str] = Field(default_factory=dict)
    """The SHA-256 of the tokenizer, each graph and each file of weights."""
    parameters: dict[str, StoredParameter] = Field(default_factory=dict)

    @property
    def vocabulary(self) -> Vocabulary:
        """The decoders' output symbols."""
        return Vocabulary(self.symbols, [Fraction(constant) for constant in self.constants])

    def too_large(self, tokens: int, operands: int) -> str | None:
        """Why the network cannot take a text of this size, if it cannot."""
        if tokens > self.most_tokens:
            return f"The text has {tokens} tokens, and the limit is {self.most_tokens}."
        if self.decoder.kind != POINTER and operands > PLACEHOLDERS:
            return f"The text has {operands} numbers, and this model's limit is {PLACEHOLDERS}."
        return None

    @property
    def checksum(self) -> str:
        """One checksum of all the files. Calibration is tied to it."""
        return hashlib.sha256(json.dumps(self.files, sort_keys=True).encode()).hexdigest()


def damaged(folder: Path, cause: object) -> ModelError:
    """The error for a folder that cannot be used."""
    return ModelError(f"The model folder {folder} is damaged: {str(cause).strip().splitlines()[0].rstrip('.')}.")


def describe(error: ValidationError) -> str:
    """A validation error as one line that names each key at fault."""
    return "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".lstrip(": ") for fault in error.errors())


def read_manifest(folder: Path) -> Manifest:
    """A folder's manifest."""
    if not folder.is_dir():
        raise ModelError(f"The model folder {folder} does not exist.")
    if not (folder / MANIFEST).is_file():
        raise ModelError(f"{folder} is not a model folder: it has no {MANIFEST}.")
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if fields["format_version"] > FORMAT_VERSION:
            raise ModelError(f"The model folder {folder} has format {fields['format_version']}: upgrade wordsums.")
        return Manifest.model_validate(fields)
    except ValidationError as error:
        raise damaged(folder, f"{MANIFEST}: {describe(error)}") from None
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(folder, f"{MANIFEST} cannot be read ({error})") from None


def write_manifest(folder: Path, manifest: Manifest, files: list[str]) -> None:
    """Finish a folder: record the checksums of its files beside the rest of the manifest."""
    manifest = manifest.model_copy(update={"files": {name: _sha256(folder / name) for name in sorted(set(files))}})
    (folder / MANIFEST).write_text(manifest.model_dump_json(indent=1) + "\n", encoding="utf-8")


def verify_files(folder: Path, manifest: Manifest) -> None:
    """Raise `ModelError` unless every file is there and unchanged."""
    for name, checksum in manifest.files.items():
        if not (folder / name).is_file():
            raise damaged(folder, f"{name} is missing")
        if _sha256(folder / name) != checksum:
            raise damaged(folder, f"{name} does not match its checksum")


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read_tokenizer(folder: Path) -> Tokenizer:
    """A folder's tokenizer."""
    try:
        return Tokenizer.from_file(str(folder / TOKENIZER))
    except Exception as error:  # tokenizers raises nothing more specific
        raise damaged(folder, f"{TOKENIZER} cannot be read ({error})") from None


def read_trained_on(folder: Path) -> set[int]:
    """The fingerprints of the texts that the model saw in training."""
    path = folder / TRAINED_ON
    packed = path.read_bytes() if path.is_file() else b""
    return {int.from_bytes(packed[at : at + 4], "little") for at in range(0, len(packed), 4)}


def write_trained_on(folder: Path, fingerprints: set[int]) -> None:
    """Store the fingerprints of the training texts."""
    (folder / TRAINED_ON).write_bytes(b"".join(value.to_bytes(4, "little") for value in sorted(fingerprints)))
