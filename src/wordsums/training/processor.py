"""How a run uses the processor's cores and memory."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from wordsums.training.recipe import Recipe

_M_TRIM_THRESHOLD, _M_TOP_PAD, _M_MMAP_THRESHOLD = -1, -2, -3
_MEGABYTE = 2**20


@contextmanager
def sharing_batches(recipe: Recipe) -> Iterator[int]:
    """How many threads share each batch. Torch's own threads are given over to that for a run with adapters.

    They would meet after every operation, and so all stall when another program takes a core. Ours meet once a step.
    """
    threads = torch.get_num_threads()
    if not torch.cuda.is_available():
        _keep_freed_memory()
    if not recipe.adapter_rank or torch.cuda.is_available():
        yield 1
        return
    torch.set_num_threads(1)
    try:
        yield threads
    finally:
        torch.set_num_threads(threads)


def _keep_freed_memory() -> None:
    """By default glibc returns each step's memory to the system, and faulting it in again takes a sixth of the time."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_TRIM_THRESHOLD, 2047 * _MEGABYTE)
        mallopt(_M_TOP_PAD, 256 * _MEGABYTE)
        mallopt(_M_MMAP_THRESHOLD, 32 * _MEGABYTE)
