"""A problem as the encoder takes it."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from wordsums.expression import Number, Traversal, format_number
from wordsums.inference.folder import InputSettings
from wordsums.inference.vocabulary import Word
from wordsums.text import Quantity, Reading, read
from wordsums.text.published import published_word, read_as_published
from wordsums.text.tracked import PlainText

_UNSTOPPED = re.compile(r"(?<=[a-z\d])(,?) (?=(?:How|What|Find|Calculate) )")
_SENTENCE_START = re.compile(r"(?:^|(?<=[.?!] ))[a-z]|\bi\b")
_WORD = re.compile(r"(?<= )[a-z]{2,}")
_PIECE = re.compile(r"\w+|\S")
_POINTED_WORD = re.compile(r"\d+(?:[.,:/]\d+)*\w*|\w+|\S")
_ASKS = re.compile(r"\b(?:how|what)\b[^.?!]*$", re.IGNORECASE)


@dataclass(frozen=True)
class NetworkInput:
    """Token ids, and for each operand the weights that average its tokens."""

    ids: NDArray[np.int64]  # (token,)
    pooling: NDArray[np.float32]  # (operand, token)
    operands: list[Number]
    tokens: list[str]
    words: list[Word] = field(default_factory=list)
    """A pointer for each token, if the model points at words."""


def reader(settings: InputSettings) -> Callable[[str], Reading]:
    """What finds the quantities for a model with these settings."""
    return read_as_published if settings.as_published else read


def network_input(
    reading: Reading, tokenizer: Tokenizer, settings: InputSettings | None = None, traversal: Traversal = "pre"
) -> NetworkInput:
    """Tokenise a problem. Texts that differ only in how they spell their numbers give the same input."""
    settings = settings or InputSettings()
    operands = reading.all_operands if settings.words_and_times else reading.operands
    shown = encoder_text(reading, settings, traversal)
    if not settings.placeholder:
        shown = _punctuate(PlainText(_recase(shown.text, tokenizer), shown.origins))
    encoding = tokenizer.encode(shown.text)
    origins = np.array([shown.origin(start, end) if start < end else (0, 0) for start, end in encoding.offsets])
    pooling = np.zeros((len(operands), len(origins)), dtype=np.float32)
    for row, operand in zip(pooling, operands, strict=True):
        row[_overlapping(origins, _span(operand, reading))] = 1
    pooling /= np.maximum(pooling.sum(axis=1, keepdims=True), 1)
    words = _words(reading, origins) if settings.words_and_times else []
    return NetworkInput(np.array(encoding.ids, dtype=np.int64), pooling, operands, encoding.tokens, words)


def _span(operand: Number, reading: Reading) -> tuple[int, int]:
    return reading.quantities[operand.index or 0].plain_span


def _overlapping(origins: NDArray[np.int64], span: tuple[int, int]) -> NDArray[np.bool_]:
    return (origins[:, 0] < span[1]) & (origins[:, 1] > span[0])


def _words(reading: Reading, origins: NDArray[np.int64]) -> list[Word]:
    """A word belongs to its first token. A number that was respelt is one word, however many it was written in."""
    waiting = deque(word.span() for word in _POINTED_WORD.finditer(reading.plain, reading.body_start))
    words = []
    for token, (_, end) in enumerate(origins.tolist()):
        own = []
        while waiting and waiting[0][0] < end:
            own.append(waiting.popleft())
        words.append(Word(token, (own[0][0], own[-1][1]) if own else None))
    return words


def encoder_text(reading: Reading, settings: InputSettings, traversal: Traversal) -> PlainText:
    """The text to tokenise. Its origins are in the reading's plain text."""
    pieces = list(_masked(reading, settings) if settings.placeholder else _respelt(reading))
    if settings.task_token:
        pieces.append(_added(f" order : {traversal}order"))
    return PlainText("".join(piece.text for piece in pieces), [origin for piece in pieces for origin in piece.origins])


def _added(text: str, origin: tuple[int, int] = (0, 0)) -> PlainText:
    return PlainText(text, [origin] * len(text))


def _kept(reading: Reading, start: int, end: int) -> PlainText:
    return PlainText(reading.plain[start:end], [(place, place + 1) for place in range(start, end)])


def _masked(reading: Reading, settings: InputSettings) -> Iterator[PlainText]:
    """The text with placeholders, and with spaces around punctuation. Unless it is as published, in lower case."""
    word = published_word(reading.plain) if settings.as_published else _PIECE

    def words(text: str) -> Iterator[PlainText]:
        return map(_added, word.findall(text if settings.as_published else text.lower()))

    pieces: list[PlainText] = []
    done = reading.body_start
    for place, operand in enumerate(reading.operands):
        start, end = _span(operand, reading)
        pieces += words(reading.plain[done:start])
        pieces.append(_added(settings.placeholder.replace("{}", str(place)), (start, end)))
        done = end
    pieces += words(reading.plain[done:])
    for place, piece in enumerate(pieces):
        yield from (_added(" "), piece) if place else (piece,)


def _respelt(reading: Reading) -> Iterator[PlainText]:
    done = reading.body_start
    for operand in reading.operands:
        start, end = _span(operand, reading)
        yield _kept(reading, done, start)
        yield _added(_spelling(reading.quantities[operand.index or 0], reading.plain[start:end]), (start, end))
        if re.match(r"[A-Za-z]{2}", reading.plain[end : end + 2]):
            yield _added(" ", (end, end))
        done = end
    yield _kept(reading, done, len(reading.plain))


def _spelling(quantity: Quantity, written: str) -> str:
    if written.lower() == "one" or quantity.style not in ("digits", "words"):
        return written
    return format_number(quantity.value)


def _recase(text: str, tokenizer: Tokenizer) -> str:
    """Give ordinary capitals to a text that is all in one case, or has a capital on every word."""
    initials = [word[0] for word in re.findall(r"[A-Za-z]{3,}", text)]
    is_one_case = all(map(str.isupper, initials)) or all(map(str.islower, initials[1:]))
    if not is_one_case or len(text.lower()) != len(text):
        return text

    def rarity(word: str) -> tuple[int, int]:
        ids = tokenizer.encode(f" {word}", add_special_tokens=False).ids
        return len(ids), max(ids, default=0)

    # Vocabularies list commoner tokens first, so a name is a word that is commoner with a capital.
    text = _WORD.sub(lambda word: min(word[0], word[0].capitalize(), key=rarity), text.lower())
    return _SENTENCE_START.sub(lambda letter: letter[0].upper(), text)


def _punctuate(shown: PlainText) -> PlainText:
    def stop(match: re.Match[str]) -> str:
        sentence = re.split(r"[.?!] ", match.string[: match.start()])[-1]
        return ", " if match[1] or sentence.startswith("If ") else ". "

    shown = shown.replace(_UNSTOPPED, stop)
    if shown.text[-1:].isalnum():
        end = shown.origins[-1][1]
        return PlainText(shown.text + ("?" if _ASKS.search(shown.text) else "."), [*shown.origins, (end, end)])
    return shown
