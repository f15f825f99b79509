"""Variants by language model: three prompts, and a check of every reply."""

import logging
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest

from wordsums.errors import UsageError
from wordsums.expression import Equation
from wordsums.text import Reading
from wordsums.variants.llm.chat import Chat, Reply, ServerError
from wordsums.variants.llm.checks import CUT_SHORT, Checker
from wordsums.variants.llm.prompts import items, prompt
from wordsums.variants.rules.varying import first_draft, obstacle_to_varying
from wordsums.variants.variant import MAX_VARIANTS, VOTING_KINDS, Variant, Variants

__all__ = ["Chat", "Rephraser", "ServerError"]

log = logging.getLogger("wordsums")


class Rephraser:
    """Rewords problems with a language model, for `Solver(rephraser=...)`. Threads may share it, and it pickles.

    `shares` divides the variants among the kinds `order`, `names` and `distractor`. `kept` and `dropped` count what
    the checks made of the replies, and `unanswered` the problems for which the server failed. A copy counts afresh.
    """

    def __init__(self, chat: Chat, shares: Sequence[int] = (1, 1, 1)) -> None:
        if len(shares) != len(VOTING_KINDS) or min(shares) < 0 or not any(shares):
            raise UsageError("The shares must be three whole numbers, none below 0 and not all 0, such as 2,2,1.")
        self.chat = chat
        self.shares = tuple(shares)
        self.kept = self.unanswered = 0
        self.dropped: Counter[str] = Counter()
        self._counting = threading.Lock()

    def __reduce__(self) -> tuple[type["Rephraser"], tuple[object, ...]]:
        return Rephraser, (self.chat, self.shares)

    def __call__(self, text: str, k: int) -> Variants:
        """Like `vary`, but a failing server is reported once and gives no variants, so that solving goes on."""
        try:
            return self.vary(text, k)
        except ServerError as error:
            with self._counting:
                self.unanswered += 1
                if self.unanswered == 1:
                    log.warning("%s Solving without it.", error)
            return Variants(reason=str(error))

    def vary(
        self,
        text: str,
        k: int,
        *,
        seed: int = 0,
        equation: Equation | str | None = None,
        kinds: Iterable[str] | None = None,
    ) -> Variants:
        """Ask for `k` variants, and return those that pass the checks. As `variants.vary`, but raises `ServerError`."""
        counts = self._counts(k, kinds)
        draft = first_draft(text, equation)
        if reason := obstacle_to_varying(draft) or (None if k else "No variants were asked for."):
            return Variants(reason=reason)
        replies = self._ask(draft.original, counts, seed)
        checker = Checker(draft.original, draft.equation)
        dropped: Counter[str] = Counter()
        by_kind = [_sift(reply, kind, counts[kind], checker, dropped) for kind, reply in replies.items()]
        variants = [variant for turn in zip_longest(*by_kind) for variant in turn if variant]
        with self._counting:
            self.kept += len(variants)
            self.dropped += dropped
        return Variants(variants, None if variants else f"Every reply was dropped: {_listed(dropped)}.")

    def report(self) -> str | None:
        """One line on what has been kept and dropped, if anything has."""
        if not self.kept and not self.dropped:
            return None
        reasons = f" ({_listed(self.dropped)})" if self.dropped else ""
        failures = f" Problems that the server failed on: {self.unanswered:,}." if self.unanswered else ""
        return f"Language model: {self.kept:,} kept, {self.dropped.total():,} dropped{reasons}.{failures}"

    def _counts(self, k: int, kinds: Iterable[str] | None) -> Counter[str]:
        """How many variants of each kind: k1, k2 and k3. Each goes to the kind that is furthest behind its share."""
        if not 0 <= k <= MAX_VARIANTS:
            raise UsageError(f"The number of variants must be from 0 to {MAX_VARIANTS}, not {k}.")
        asked = set(VOTING_KINDS if kinds is None else [kinds] if isinstance(kinds, str) else kinds)
        if unknown := asked - set(VOTING_KINDS):
            raise UsageError(f"A language model makes the kinds {', '.join(VOTING_KINDS)}, not {min(unknown)!r}.")
        shares = {kind: share for kind, share in zip(VOTING_KINDS, self.shares, strict=True) if share and kind in asked}
        if not shares:
            raise UsageError("None of the kinds that were asked for has a share.")
        counts = Counter(dict.fromkeys(shares, 0))
        for _ in range(k):
            counts[min(shares, key=lambda kind: (2 * counts[kind] + 1) / shares[kind])] += 1
        return +counts

    def _ask(self, original: Reading, counts: Counter[str], seed: int) -> dict[str, Reply]:
        text = " ".join(original.body.split())
        with ThreadPoolExecutor(len(counts)) as pool:
            replies = pool.map(lambda kind: self.chat.ask(prompt(text, kind, counts[kind]), seed), counts)
            return dict(zip(counts, replies, strict=True))


def _sift(reply: Reply, kind: str, most: int, checker: Checker, dropped: Counter[str]) -> list[Variant]:
    """The first `most` sound variants of a reply. Those that fail on the way are counted in `dropped`."""
    texts = items(reply.text)
    if not texts:
        dropped[CUT_SHORT if reply.is_cut_short else "empty"] += 1
    variants: list[Variant] = []
    for number, text in enumerate(texts, 1):
        result = CUT_SHORT if reply.is_cut_short and number == len(texts) else checker.check(text, kind)
        if isinstance(result, str):
            dropped[result] += 1
        else:
            variants.append(result)
        if len(variants) == most:
            break
    return variants


def _listed(dropped: Counter[str]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in dropped.most_common())
