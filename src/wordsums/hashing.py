"""Hashes that never change, for splits, seeds and the record of what a model has seen."""

import hashlib
import re
import zlib

_WORD = re.compile(r"(\d[\d,.]*\d|\d)|[a-z]+")


def stable_hash(*parts: object) -> int:
    """A hash that is the same in every process and release."""
    return int.from_bytes(hashlib.sha256("|".join(map(str, parts)).encode()).digest()[:8], "big")


def masked_words(text: str) -> list[str]:
    """A text's words in lower case, with `#` for each number in digits."""
    return ["#" if match[1] else match[0] for match in _WORD.finditer(text.lower())]


def fingerprint(text: str) -> int:
    """32 bits that are the same for texts that differ only in numbers, case and punctuation."""
    return zlib.crc32(" ".join(masked_words(text)).encode())
