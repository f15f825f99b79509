"""The loss: any equivalent form of the label is right, in every traversal."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from wordsums.expression import Traversal
from wordsums.training.data.batches import Example, Label, decoder_batch, encoder_batch, padded, role_batch
from wordsums.training.networks.network import Model, Network
from wordsums.training.networks.pointer import NEVER
from wordsums.training.parts import Encoded


class Scores(NamedTuple):
    """A batch's loss, and for each problem how the first decoder did."""

    loss: Tensor
    surprise: Tensor
    """Minus the log of the summed probability of the label's forms."""
    is_right: Tensor
    """Whether taking the likeliest symbol at each step writes one of them."""
    encoded: Encoded


def score(
    model: Model,
    examples: Sequence[Example],
    traversals: Sequence[Traversal],
    others_weight: float,
    encoded: Encoded | None = None,
) -> Scores:
    """Run a batch with its labels fed to the decoders. If it is already `encoded`, the encoder is not run.

    The first traversal's decoder may spread its probability over all the forms. The others learn the form that it
    likes best, so that they can later rescore what it writes. With a task token, each traversal is a text of its own.
    """
    if not model.manifest.input.task_token:
        return _score(model.network, examples, traversals, others_weight, encoded)
    first = _score(model.network, examples, traversals[:1], others_weight, encoded)
    others = sum(_score(model.network, examples, [traversal], others_weight).loss for traversal in traversals[1:])
    return first._replace(loss=first.loss + others_weight * others)


def _score(
    network: Network,
    examples: Sequence[Example],
    traversals: Sequence[Traversal],
    others_weight: float,
    encoded: Encoded | None = None,
) -> Scores:
    device = next(network.parameters()).device
    if encoded is None:
        encoded = network.encode(encoder_batch([e.inputs[traversals[0]] for e in examples], network.pad_id, device))
    run_decoder, roles = network.decoding(encoded)
    symbols, most_operands = network.symbol_padding(encoded).shape[-1], encoded.pooling.shape[1]

    def label(example: Example, form: int, traversal: Traversal) -> Label:
        operands = len(example.operands)
        return padded(example.forms[form][traversal], network.fixed_symbols + operands, most_operands - operands)

    def decode(traversal: Traversal, rows: list[tuple[int, int]]) -> tuple[Tensor, Tensor]:
        labels = [label(examples[owner], form, traversal) for owner, form in rows]
        fed, right = (tensor.to(device) for tensor in decoder_batch(labels, symbols))
        log_probabilities = run_decoder(traversal, torch.tensor([owner for owner, _ in rows], device=device), fed)
        is_real = right.any(-1)
        steps = log_probabilities.masked_fill(~right, NEVER).logsumexp(-1)
        is_likeliest = right.gather(-1, log_probabilities.argmax(-1, keepdim=True))[..., 0]
        return (steps * is_real).sum(-1), (is_likeliest | ~is_real).all(-1)

    counts = [len(example.forms) for example in examples]
    likelihoods, hits = decode(traversals[0], [(owner, form) for owner, n in enumerate(counts) for form in range(n)])
    if len(likelihoods) == len(examples):
        surprise, is_right, favourites = -likelihoods, hits, [0] * len(examples)
    else:
        surprise = -torch.stack([forms.logsumexp(0) for forms in likelihoods.split(counts)])
        is_right = torch.stack([forms.any() for forms in hits.split(counts)])
        favourites = [int(forms.argmax()) for forms in likelihoods.split(counts)]

    loss = surprise.mean() if encoded.loss is None else surprise.mean() + encoded.loss
    for traversal in traversals[1:]:
        loss = loss - others_weight * decode(traversal, list(enumerate(favourites)))[0].mean()
    if roles is not None:
        loss = loss - roles.masked_fill(~role_batch(examples).to(device), NEVER).logsumexp(-1).sum(-1).mean()
    return Scores(loss, surprise.detach(), is_right, encoded.detached())
