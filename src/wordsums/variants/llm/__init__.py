"""Variants by language model."""

from wordsums.variants.llm.chat import Chat, ServerError
from wordsums.variants.llm.rephraser import Rephraser

__all__ = ["Chat", "Rephraser", "ServerError"]
