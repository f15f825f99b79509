"""The past forms of the verbs that questions use."""

import re
from functools import cache

from wordsums.english.grammar import verbs
from wordsums.english.inflecting import past_tense

_MORE_VERBS = """allow appear arrange belong call change check consume cross decrease differ exceed expect fail form
guess happen heat help increase kick learn lift like listen live look mark measure melt mix mow pass
prefer pull push rain reach rent repair rest roll row sail select show sign snow talk turn wait waste water yield"""
_MORE_PASTS = """babysit/babysat become/became begin/began do/did fall/fell meet/met plan/planned rise/rose set/set
shoot/shot sing/sang skip/skipped stand/stood stop/stopped teach/taught try/tried wear/wore hit/hit"""


@cache
def pasts() -> dict[str, str]:
    """The past tense of each verb that a question may be trusted to have, by its base form."""
    regular = {verb: past_tense(verb) for verb in [*(own.base for own in verbs().values()), *_MORE_VERBS.split()]}
    return regular | dict(entry.split("/") for entry in _MORE_PASTS.split())


def is_past_form(word: str) -> bool:
    """Whether a word is a past tense or a past participle."""
    is_regular = re.fullmatch(r"(?!hundred)[a-z]{2,}[^e]ed", word)
    is_irregular = re.fullmatch(r"(?:driv|eat|giv|tak|writt|ridd|fall|ris|se)en|grown|flown|thrown|done|gone|run", word)
    return bool(is_regular or is_irregular) or word in pasts().values()
