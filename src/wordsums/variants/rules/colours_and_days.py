"""Colours and days of the week, where they only tell things apart."""

import re
from random import Random

from wordsums.english.grammar import DAYS, HELPERS, MONTHS, PREPOSITIONS
from wordsums.variants.rules.draft import MARK, Draft

_COLOURS = ("red", "blue", "green", "yellow", "purple", "pink")
_ANY_COLOUR = (
    "(?:ball|balloon|marble|bead|button|counter|cube|block|tile|ribbon|rope|string|pen|pencil|crayon|marker|sticker|car"
    "|shirt|sock|hat|cap|kite|bag|folder|chair|cup|plate|candle|bike|towel|team|bucket|basket|jar|token|ticket)s?"
    "|box|boxes|bus|buses"
)
"""Things that come in every colour."""
_COLOUR_MATTERS = (
    r"mix\w*|paint\w*|dye\w*|light|dark|shades?|primary|warm|cool|rainbow|flags?|traffic|snooker|cricket|apples?|grapes?"
    r"|peppers?|flowers?|roses?|lea(?:f|ves)|eyes?|hair|fish|birds?|fruits?|beans?|reds|blues|greens|yellows|purples|pinks"
)
_NOT_A_NOUN = f"{PREPOSITIONS}|{HELPERS}|and|or|ones?|as|the"
_WEEKDAYS = DAYS.split("|")[:5]
_DAY_MATTERS = (
    rf"\w*week\w*|\w+days|Saturday|Sunday|{MONTHS}|months?|dates?|Mon|Tues?|Wed|Thu|Thurs?|Fri|Good|Black|Easter|Ash"
    "|(?:other|remaining|school|work|working|of the) days?"
)


def swap_colours(draft: Draft, random: Random) -> Draft | None:
    """Give things that come in every colour other colours."""
    uses = re.findall(rf"(?i)([\w-]*\b(?:{'|'.join(_COLOURS)})\b-?)(?= ([a-z]+)|)", draft.masked)
    if not uses or draft.has(_COLOUR_MATTERS):
        return None
    is_counted = bool(re.search(rf"(?:{MARK}|{'|'.join(_COLOURS)}) (?:{_ANY_COLOUR})\b", draft.masked))
    fits = (old in _COLOURS and re.fullmatch(f"|{_ANY_COLOUR}|{_NOT_A_NOUN}", following) for old, following in uses)
    if not is_counted or not all(fits):
        return None
    used = list(dict.fromkeys(old for old, _ in uses))
    unused = [colour for colour in _COLOURS if colour not in used]
    return _replaced(draft, dict(zip(used, random.sample(unused, len(unused)), strict=False)))


def shift_days(draft: Draft, random: Random) -> Draft | None:
    """Move every day by the same step within Monday to Friday, which keeps their order and the gaps between them."""
    used = set(re.findall(rf"(?i)\b(?:{DAYS})\b", draft.masked))
    if not used or not used <= set(_WEEKDAYS) or draft.has(_DAY_MATTERS):
        return None
    places = sorted(map(_WEEKDAYS.index, used))
    steps = [step for step in range(-places[0], len(_WEEKDAYS) - places[-1]) if step]
    step = random.choice(steps) if steps else 0
    return _replaced(draft, {_WEEKDAYS[place]: _WEEKDAYS[place + step] for place in places if step})


def _replaced(draft: Draft, new: dict[str, str]) -> Draft | None:
    if not new:
        return None
    return draft.reworded(lambda text: re.sub(r"\w+", lambda m: new.get(m[0], m[0]), text))
