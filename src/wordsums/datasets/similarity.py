"""Near-duplicates: texts that share most of their word pairs once numbers are masked."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from wordsums.hashing import masked_words

NEAR = 0.6
"""The Jaccard index of word pairs from which two texts count as one problem."""


class NearIndex:
    """Finds, among some texts, those near another."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._pairs = [set(pairwise(masked_words(text))) for text in texts]
        self._holders: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        for place, pairs in enumerate(self._pairs):
            for pair in pairs:
                self._holders[pair].append(place)

    def near(self, text: str) -> Iterator[int]:
        """The places of the texts near this one."""
        pairs = set(pairwise(masked_words(text)))
        # A text that shares none of this many pairs cannot be near, so the rarest are enough to look up.
        rarest = sorted(pairs, key=lambda pair: len(self._holders.get(pair, ())))
        rarest = rarest[: len(pairs) - math.ceil(NEAR * len(pairs)) + 1]
        for place in {place for pair in rarest for place in self._holders.get(pair, ())}:
            shared = len(pairs & self._pairs[place])
            if shared >= NEAR * (len(pairs) + len(self._pairs[place]) - shared):
                yield place

    def has_near(self, text: str) -> bool:
        """Whether any text is near this one."""
        return next(self.near(text), None) is not None


def group_near(texts: Sequence[str]) -> list[int]:
    """For each text, the place of the first text that a chain of near-duplicates joins it to."""
    index = NearIndex(texts)
    groups: dict[int, int] = {}
    for first in range(len(texts)):
        waiting = [first]
        while waiting:
            if (place := waiting.pop()) not in groups:
                groups[place] = first
                waiting += index.near(texts[place])
    return [groups[place] for place in range(len(texts))]


def closest(texts: Iterable[str], sources: Sequence[str]) -> Iterator[int]:
    """For each text, the place of the source that shares most with it, by the cosine of rarity-weighted words."""
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for place, source in enumerate(sources):
        for word in sorted(set(masked_words(source))):
            holders[word].append(place)
    common = max(2, len(sources) // 25)
    weights = {word: math.log(len(sources) / len(held)) ** 2 for word, held in holders.items() if len(held) <= common}
    lengths = [math.sqrt(math.fsum(weights.get(word, 0) for word in set(masked_words(s)))) for s in sources]
    for text in texts:
        scores: Counter[int] = Counter()
        for word in sorted(weights.keys() & set(masked_words(text))):
            for place in holders[word]:
                scores[place] += round(1000 * weights[word] / lengths[place])
        yield scores.most_common(1)[0][0] if scores else 0
