"""Who is in a story, and other names for them."""

import re
from functools import lru_cache
from random import Random

from wordsums.english.first_names import ALSO_WORDS, EITHER, GENDERS, NAMES
from wordsums.english.grammar import DAYS, DETERMINERS, MONTHS, POINTERS, PREPOSITIONS, SEQUENCE, is_verb, verbs
from wordsums.variants.rules.draft import MARK, Draft, has

_SURNAMES = (
    "Adams Baker Chen Cohen Diaz Garcia Gupta Haddad Khan Kowalski Mensah Murphy Nguyen Okafor Patel Rossi Silva"
)
PRONOUNS = {"she": "she|her|hers|herself", "he": "he|him|his|himself"}
KIN = "Mum|Mom|Mommy|Mummy|Mother|Dad|Daddy|Father|Grandma|Grandpa|Granny|Gran|Grandad|Grandmother|Grandfather|Nana"
TITLES = r"(?:Mrs?|Ms|Dr)\.?|Miss|Aunt|Auntie|Uncle|Coach|Farmer|Chef|Captain"

_GENDERED = (
    "girls?|boys?|sisters?|brothers?|daughters?|sons?|wife|husband|mother|father|mum|mom|dad|aunt|uncle|women|men"
)
_UNNAMED = f"{_GENDERED}|{KIN}|friend|cousin|teacher|neighbou?r"
_NOT_NAMES = (
    f"{DETERMINERS}|{PREPOSITIONS}|{POINTERS}|{SEQUENCE}|{DAYS}|{MONTHS}|{KIN}|{TITLES}|he|she|we|you|there|what|who|how"
    "|which|some|all|half|none|most|many|together|everyone|everybody|someone|somebody|nobody|today|yesterday|and|if|but"
    r"|when|people|children|men|women|class|team|school|twice|\w+ly|\w+ing"
)
_PERSONAL = {"buy", "eat", "pick", "read", "bake", "save", "spend", "find", "want", "collect", "walk", "drink", "catch"}
_PERSONAL |= {"give", "borrow", "ride", "swim", "write", "earn", "pay", "share", "see", "draw", "cook"}
_PERSONAL |= {"score", "jog", "plant", "paint", "fold", "lend", "hike", "practise", "practice", "knit", "throw", "sew"}
_IMPERSONAL = {"cost", "weigh", "hold", "contain", "last", "charge", "come", "end", "start"}
_OF_PLACES = "population|people|residents|area|employees|stores|branches|goals|points|votes|rain|cit(?:y|ies)|towns?"
_CAPITALISED = re.compile(r"(?<![\w'-])[A-Z][a-zà-ÿ]+(?![\w-])")
_INNER_CAPITAL = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_TITLED = re.compile(r"\b(Mrs?\.?|Ms\.?|Miss) ([A-Z][a-z]+)(?![\w-]| [A-Z])")


@lru_cache(maxsize=64)
def people(text: str) -> dict[str, str | None]:
    """The people named in a text, in order, each with "he", "she" or, if that is not known, None."""
    found: dict[str, str | None] = {
        match[0]: "he" if match[1].rstrip(".") == "Mr" else "she" for match in _TITLED.finditer(text)
    }
    for name in dict.fromkeys(_CAPITALISED.findall(text)):
        if (_is_listed(name, text) or _acts_as_person(name, text)) and _stands_alone(name, text):
            found[name] = GENDERS.get(name)
    pronouns = [gender for gender, forms in PRONOUNS.items() if has(forms, text)]
    unrelated = re.sub(rf"\b(?:[Hh]is|[Hh]er) (?:\w+ )?(?:{_GENDERED})\b", "", text)
    if len(found) == len(pronouns) == 1 and not has(_GENDERED, unrelated) and not _has_stranger(found, text):
        found = dict.fromkeys(found, pronouns[0])
    elif (opening := re.match(r"(\w+) [^A-Z.]+\. (He|She) ", text)) and opening[1] in found:
        found[opening[1]] = found[opening[1]] or (None if has(_GENDERED, opening[0]) else opening[2].lower())
    return dict(sorted(found.items(), key=lambda item: text.find(item[0])))


def only_person(draft: Draft) -> str | None:
    """The name of the one person in a story, if nobody else could be its "he" or "she"."""
    names = list(people(draft.masked))
    if len(names) != 1 or draft.has(_UNNAMED):
        return None
    inner = _INNER_CAPITAL.findall(draft.masked)
    return names[0] if all(word in names[0] or has(f"{DAYS}|{MONTHS}", word) for word in inner) else None


def pronouns_are_clear(draft: Draft) -> bool:
    """Whether "he" and "she" can each mean only one person, wherever they stand."""
    genders = list(people(draft.masked).values())
    is_one_each = None not in genders and len(set(genders)) == len(genders)
    doers = [word for word, verb in re.findall(r"\b([A-Z][a-z]*[a-rt-z]) (?=(\w+))", draft.masked) if is_verb(verb)]
    are_known = all(word in " ".join(people(draft.masked)) or has(_NOT_NAMES, word) for word in doers)
    return bool(only_person(draft)) or (is_one_each and are_known and not draft.has(_UNNAMED))


def new_name(gender: str, text: str, random: Random) -> str:
    """A first name that is not in the text."""
    text = text.lower()
    unlike = [name for name in NAMES[gender] if f" {name[:3].lower()}" not in f" {text}" and not name.endswith("s")]
    return random.choice(unlike or NAMES[gender])


def rename_people(draft: Draft, random: Random) -> Draft | None:
    """Give people other names that take the same pronouns."""
    text = draft.masked
    if draft.has("names?|initials?|spell|spelt|spelled"):
        return None
    if draft.original.body.islower():
        return _renamed(draft, _new_names_in_lower_case(text, random))
    is_genderless = not draft.has("|".join([*PRONOUNS.values(), _GENDERED]))
    new: dict[str, str] = {}
    for name, gender in people(text).items():
        taken = " ".join([text, *new.values()])
        if titled := _TITLED.match(name):
            if surnames := [surname for surname in _SURNAMES.split() if surname not in taken]:
                new[titled[2]] = random.choice(surnames)
        elif gender or is_genderless:
            new[name] = new_name(gender or random.choice(list(NAMES)), taken, random)
        elif name in EITHER and (unused := [other for other in EITHER if other not in taken]):
            new[name] = random.choice(unused)
    # A name that is also spelt another way, as in "tom" or "Toms", would be left half changed.
    spelt = set(re.findall(r"\w+", text))
    return _renamed(draft, {old: name for old, name in new.items() if not spelt & {old.lower(), f"{old}s"}})


def _new_names_in_lower_case(text: str, random: Random) -> dict[str, str]:
    """For a text typed without capitals, where only a listed name is beyond doubt."""
    new: dict[str, str] = {}
    for word in dict.fromkeys(re.findall(r"\w+", text)):
        gender = GENDERS.get(word.title())
        if gender and word not in ALSO_WORDS.split() and not has(f"{word}s|(?:mrs?|ms|dr|st|the|an?)\\.? {word}", text):
            new[word] = new_name(gender, " ".join([text, *new.values()]), random).lower()
    return new


def _renamed(draft: Draft, new: dict[str, str]) -> Draft | None:
    if not new:
        return None
    pattern = re.compile(rf"\b({'|'.join(new)})\b((?<=s)'(?= ))?")
    return draft.reworded(lambda text: pattern.sub(lambda m: new[m[1]] + ("'s" if m[2] else ""), text))


def _is_listed(name: str, text: str) -> bool:
    """Tell "Mark has 3" from "Mark the point", and "Jade is 9" from "Jade beads cost $2"."""
    if name.lower() not in ALSO_WORDS.split():
        return name in GENDERS
    following = re.findall(rf"\b{name}('s| \w+)", text)
    is_subject = any(word in ("'s", " and") or is_verb(word.strip()) for word in following)
    return name in GENDERS and (is_subject or name in _INNER_CAPITAL.findall(text))


def _has_stranger(found: dict[str, str | None], text: str) -> bool:
    """Whether a pronoun that does not suit a listed name may mean someone whose name is not listed."""
    others = [word for word in _CAPITALISED.findall(text) if word not in found and not has(_NOT_NAMES, word)]
    return bool(others) and all(name in GENDERS for name in found)


def _stands_alone(name: str, text: str) -> bool:
    """Tell a person from a part of "Mrs. Rose", "Lake Anna", "the Oscar" or "Martin School"."""
    for match in re.finditer(rf"(\S+ )?\b{name}\b( [A-Z][a-z])?", text):
        before = (match[1] or "").strip()
        is_part = bool(re.fullmatch(r"[A-Z][a-z]+", before)) and not has(_NOT_NAMES, before)
        if (
            match[2]
            or is_part
            or re.fullmatch(r"(?:Mrs?|Ms|Dr|St)\.?|Miss|[Tt]he|[Aa]n?|Team|Class|School|Room", before)
        ):
            return False
    return True


def _acts_as_person(name: str, text: str) -> bool:
    if has(_NOT_NAMES, name) or name.endswith("s") or name.lower() in re.findall(r"\w+", text):
        return False
    if name in re.findall(rf"\b(?:{TITLES}|{KIN}|[Ii]n|[Aa]t) (?=(\w+))", text):
        return False
    following = re.findall(rf"\b{name} ((?:is|was) \w+ing\b|(?:is|was) {MARK} years|\w+)", text)
    deeds = {verbs()[word].base if word in verbs() else word for word in following if word in verbs() or " " in word}
    is_owner = "have" in deeds and not has(_OF_PLACES, text)
    is_referred_to = has("|".join(PRONOUNS.values()), text) and bool(re.match(rf"(?:If )?{name} ", text))
    return bool(deeds & _PERSONAL) or is_owner or (is_referred_to and bool(deeds - _IMPERSONAL))
