"""What an encoder or a decoder of any kind takes and gives. See "Your own encoder or decoder" in docs/recipes.md."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import ClassVar, NamedTuple

from torch import Tensor, nn

from wordsums.expression import TRAVERSALS, Traversal
from wordsums.inference.folder import PLACEHOLDERS, Settings
from wordsums.inference.inputs import NetworkInput
from wordsums.inference.vocabulary import Vocabulary


class Options(Settings):
    """The keys that a kind adds to its table in a recipe."""


class Batch(NamedTuple):
    """Problems side by side, padded on the right."""

    ids: Tensor  # (row, token)
    mask: Tensor  # (row, token): which tokens are real
    pooling: Tensor  # (row, operand, token): averages each operand's tokens; all zero for padding
    problems: Sequence[NetworkInput]


class Encoded(NamedTuple):
    """What an encoder makes of a batch."""

    states: Tensor  # (row, token, width)
    mask: Tensor
    pooling: Tensor
    extras: Mapping[str, Tensor] = MappingProxyType({})
    """Anything else for the decoder, each with the row as its first dimension."""
    loss: Tensor | None = None
    """A number to add to the batch's loss."""

    @property
    def operands(self) -> Tensor:
        """Each operand's state (row, operand, width)."""
        return self.pooling @ self.states

    def rows(self, places: Tensor) -> "Encoded":
        """These rows, in this order."""
        states, mask, pooling = (tensor.index_select(0, places) for tensor in (self.states, self.mask, self.pooling))
        return Encoded(states, mask, pooling, {name: t.index_select(0, places) for name, t in self.extras.items()})

    def detached(self) -> "Encoded":
        """The same, with no way back to the encoder's weights."""
        extras = {name: tensor.detach() for name, tensor in self.extras.items()}
        return Encoded(self.states.detach(), self.mask, self.pooling, extras)


class Decoded(NamedTuple):
    """What a decoder expects after each symbol fed to it."""

    scores: Tensor  # (row, step, symbol): logits of the fixed symbols, then of the operands
    attention: Tensor | None = None  # (row, step, token), or (row, step, head, token)


class Encoder(nn.Module):
    """Turns a text's word vectors into states. A kind is made as `Kind(settings, word_width)`."""

    Settings: ClassVar[type[Options]] = Options

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width

    def forward(self, words: Tensor, batch: Batch) -> Encoded:
        """Encode word vectors (row, token, word width)."""
        raise NotImplementedError


class Decoder(nn.Module):
    """Writes an equation from encoded text. A kind is made as `Kind(settings, text_width, vocabulary)`."""

    Settings: ClassVar[type[Options]] = Options
    traversals: ClassVar[tuple[Traversal, ...]] = TRAVERSALS

    def forward(self, encoded: Encoded, symbols: Tensor) -> Decoded:
        """Score what follows each of the symbols (row, step). The start symbol begins each row, and pads it."""
        raise NotImplementedError


class Unchanged(Encoder):
    """Adds nothing to the word vectors, which a pretrained model has already put in context."""

    def __init__(self, settings: Options, word_width: int) -> None:
        super().__init__(word_width)

    def forward(self, words: Tensor, batch: Batch) -> Encoded:
        """Pass the vectors on."""
        return Encoded(words, batch.mask, batch.pooling)


class Placeholders(nn.Module):
    """A decoder's first and last layer, where the first, second and later operands are symbols like any other."""

    def __init__(self, vocabulary: Vocabulary, embedding_width: int, state_width: int) -> None:
        super().__init__()
        self.fixed = len(vocabulary.fixed)
        self.inputs = nn.Embedding(self.fixed + PLACEHOLDERS, embedding_width)
        self.outputs = nn.Linear(state_width, self.fixed + PLACEHOLDERS)

    def embed(self, symbols: Tensor) -> Tensor:
        """The vectors of symbols."""
        vectors: Tensor = self.inputs(symbols)
        return vectors

    def score(self, states: Tensor, encoded: Encoded) -> Tensor:
        """The logits of the fixed symbols and of the batch's operands."""
        scores: Tensor = self.outputs(states)
        return scores[..., : self.fixed + encoded.pooling.shape[1]]
