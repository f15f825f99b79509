"""The goal-driven tree decoder (Xie and Sun, 2019).

The paper walks one tree with a stack. Here the symbols fed give every tree's shape beforehand, so a whole batch is run
a level at a time: finished subtrees from the leaves up, then goals from the roots down.
"""

from functools import lru_cache
from typing import NamedTuple

import torch
from pydantic import Field
from torch import Tensor, nn

from wordsums.expression.operators import OPERATORS
from wordsums.inference.vocabulary import Vocabulary
from wordsums.training.networks.recurrent import attend, final_states
from wordsums.training.parts import Decoded, Decoder, Encoded, Options


class _Shapes(NamedTuple):
    """Columns with an entry for each node. `parent`, `left` and `right` are other nodes, or else the node itself."""

    parent: Tensor
    left: Tensor
    right: Tensor
    depth: Tensor
    """-1 for padding."""
    height: Tensor


@lru_cache(maxsize=4096)
def _shape(arities: tuple[int, ...]) -> list[tuple[int, int, int, int, int]]:
    """The rows of `_Shapes` for a tree in pre-order, which may be unfinished or be followed by padding."""
    nodes = [(step, step, step, -1, 0) for step in range(len(arities))]

    def visit(step: int, parent: int, depth: int) -> int:
        following = step + 1
        children: list[int] = []
        while len(children) < arities[step] and following < len(arities):
            children.append(following)
            following = visit(following, step, depth + 1)
        height = max((nodes[child][-1] + 1 for child in children), default=0)
        nodes[step] = parent, min(children, default=step), max(children, default=step), depth, height
        return following

    visit(0, 0, 0)
    return nodes


class _Gate(nn.Module):
    def __init__(self, inputs: int, width: int, dropout: float) -> None:
        super().__init__()
        self.linear = nn.Sequential(nn.Dropout(dropout), nn.Linear(inputs, 2 * width))

    def forward(self, *parts: Tensor) -> Tensor:
        value, gate = torch.chunk(self.linear(torch.cat(parts, dim=-1)).float(), 2, dim=-1)
        return value.tanh() * gate.sigmoid()


class _Additive(nn.Module):
    """v . tanh(W(query, item)), with the items' share of W applied once for a problem by `keys`."""

    def __init__(self, query_width: int, width: int) -> None:
        super().__init__()
        self.query, self.keys = nn.Linear(query_width, width), nn.Linear(width, width, bias=False)
        self.score = nn.Linear(width, 1, bias=False)

    def forward(self, queries: Tensor, keys: Tensor) -> Tensor:
        scores: Tensor = self.score((self.query(queries)[:, None] + keys).tanh())
        return scores[..., 0].float()


class TreeDecoder(Decoder):
    """Splits each goal into an operator with two goals, or meets it with a number. It is as wide as the encoder."""

    traversals = ("pre",)

    class Settings(Options):
        """`embedding` is the width of an operator."""

        embedding: int = Field(default=128, ge=1)
        dropout: float = Field(default=0.5, ge=0, lt=1)

    def __init__(self, settings: Settings, text_width: int, vocabulary: Vocabulary) -> None:
        super().__init__()
        width, joint, dropout = text_width, 2 * text_width + settings.embedding, settings.dropout
        self.arities = [len(OPERATORS[str(s)].takes) if s in OPERATORS else 0 for s in vocabulary.fixed]
        self.operators = nn.Embedding(len(self.arities), settings.embedding)
        self.constants = nn.Parameter(torch.randn(len(self.arities), width))
        self.left_goal, self.right_goal, self.merge = (_Gate(joint, width, dropout) for _ in range(3))
        self.refine_left, self.refine_right = _Gate(width, width, dropout), _Gate(2 * width, width, dropout)
        self.attention, self.numbers = _Additive(width, width), _Additive(2 * width, width)
        self.choose_operator = nn.Linear(2 * width, len(self.arities))
        self.dropout = nn.Dropout(dropout)

    def forward(self, encoded: Encoded, symbols: Tensor) -> Decoded:
        """Score what follows each symbol. There is a node for each step: the one that the step is to write."""
        written = nn.functional.pad(symbols[:, 1:], (0, 1))
        shapes, operands = self._shapes(written), encoded.operands.float()
        rows = torch.arange(len(symbols), device=symbols.device).repeat_interleave(symbols.shape[1])
        operators = self.operators(written.flatten().clamp(max=len(self.arities) - 1))
        leaves = torch.cat([self.constants.expand(len(symbols), -1, -1), operands], dim=1)[rows, written.flatten()]
        goals, weights = self._goals(encoded, shapes, rows, operators, self._subtrees(shapes, operators, leaves))
        scores = self._scores(self.dropout(goals), self.dropout(operands), rows)
        return Decoded(scores.view(*symbols.shape, -1), weights.view(*symbols.shape, -1))

    def _shapes(self, written: Tensor) -> _Shapes:
        """The shapes of all the trees, with their nodes numbered through the batch."""
        arities = dict(enumerate(self.arities))
        nodes = torch.tensor([_shape(tuple(arities.get(symbol, 0) for symbol in row)) for row in written.tolist()])
        nodes[..., :3] += torch.arange(len(written))[:, None, None] * written.shape[1]
        return _Shapes(*nodes.flatten(0, 1).to(written.device).unbind(-1))

    def _subtrees(self, shapes: _Shapes, operators: Tensor, leaves: Tensor) -> Tensor:
        subtrees = leaves
        for height in range(1, int(shapes.height.max())):  # the highest are no node's sibling
            (nodes,) = torch.where(shapes.height == height)
            merged = self.merge(operators[nodes], subtrees[shapes.left[nodes]], subtrees[shapes.right[nodes]])
            subtrees = subtrees.index_copy(0, nodes, merged)
        return subtrees

    def _goals(
        self, encoded: Encoded, shapes: _Shapes, rows: Tensor, operators: Tensor, subtrees: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each node's refined goal beside its context (node, 2 * width), and its attention (node, token)."""
        keys = self.attention.keys(encoded.states)
        goals = subtrees.new_zeros(len(rows), 2 * subtrees.shape[1])
        weights = subtrees.new_zeros(len(rows), keys.shape[1])
        for depth in range(int(shapes.depth.max()) + 1):
            (nodes,) = torch.where(shapes.depth == depth)
            if depth == 0:
                queries = self.refine_left(final_states(encoded)[:, -1])
            else:
                is_left = shapes.left[shapes.parent[nodes]] == nodes
                nodes = torch.cat([nodes[is_left], nodes[~is_left]])
                of_left, of_right = shapes.parent[nodes].tensor_split([int(is_left.sum())])
                left = self.refine_left(self.left_goal(goals[of_left], operators[of_left]))
                right = self.right_goal(goals[of_right], operators[of_right])
                queries = torch.cat([left, self.refine_right(subtrees[shapes.left[of_right]], right)])
            owners = rows[nodes]
            scores = self.attention(self.dropout(queries), keys.index_select(0, owners))
            attention = attend(scores, encoded.mask[owners])
            contexts = (attention[:, None] @ encoded.states.index_select(0, owners))[:, 0]
            goals = goals.index_copy(0, nodes, torch.cat([queries, contexts], dim=-1))
            weights[nodes] = attention.detach()
        return goals, weights

    def _scores(self, goals: Tensor, operands: Tensor, rows: Tensor) -> Tensor:
        constants = self.numbers.keys(self.dropout(self.constants)).expand(len(rows), -1, -1)
        numbers = self.numbers(goals, torch.cat([constants, self.numbers.keys(operands).index_select(0, rows)], dim=1))
        is_operator = torch.tensor(self.arities, device=goals.device) > 0
        fixed = torch.where(is_operator, self.choose_operator(goals), numbers[:, : len(self.arities)])
        return torch.cat([fixed, numbers[:, len(self.arities) :]], dim=-1)
