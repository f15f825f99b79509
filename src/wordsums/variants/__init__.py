"""Other ways to put a problem: for voting, for training, and for fresh worksheets."""

from wordsums.variants.rules.varying import fresh_version, vary
from wordsums.variants.variant import ALL_KINDS, KINDS, MAX_VARIANTS, VOTING_KINDS, Variant, Variants

__all__ = ["ALL_KINDS", "KINDS", "MAX_VARIANTS", "VOTING_KINDS", "Variant", "Variants", "fresh_version", "vary"]
