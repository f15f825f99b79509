"""The currencies of school papers, with their signs and their small change."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Currency:
    """A currency. `sign` stands before an amount, and `small_sign` after an amount of small change."""

    name: str
    singular: str
    sign: str = ""
    small: str = "cents"
    small_singular: str = "cent"
    small_sign: str = ""


DOLLARS = Currency("dollars", "dollar", "$", small_sign="¢")
STERLING = Currency("pounds", "pound", "£", "pence", "penny", "p")
EUROS = Currency("euros", "euro", "€", small_sign="c")
RUPEES = Currency("rupees", "rupee", "₹", "paise", "paisa")
_NAIRA = Currency("naira", "naira", "₦", "kobo", "kobo")
_PESOS = Currency("pesos", "peso", "₱", "centavos", "centavo")
_CEDIS = Currency("cedis", "cedi", "₵", "pesewas", "pesewa")
_SHILLINGS = Currency("shillings", "shilling")
_RAND = Currency("rand", "rand")
_RINGGIT = Currency("ringgit", "ringgit", small="sen", small_singular="sen")
CURRENCIES = (
    *(DOLLARS, STERLING, EUROS, RUPEES, _NAIRA, _PESOS, _CEDIS, _SHILLINGS, _RAND, _RINGGIT),
    *(Currency("yen", "yen", "¥"), Currency("yuan", "yuan"), Currency("dirhams", "dirham")),
)
_BY_SIGN = {currency.sign: currency for currency in CURRENCIES if currency.sign}
_BY_LETTERS = {
    **dict.fromkeys(("Rs", "rs", "RS", "Re", "INR"), RUPEES),
    **dict.fromkeys(("KSh", "Ksh", "ksh", "Sh", "sh", "KES"), _SHILLINGS),
    **{"USD": DOLLARS, "GBP": STERLING, "EUR": EUROS, "RM": _RINGGIT, "Php": _PESOS, "PHP": _PESOS},
}

SIGNS = "".join(_BY_SIGN)
"""Every sign of one character that stands before an amount."""
SIGN = f"[{SIGNS}]"
"""A pattern for one of `SIGNS`."""
CENT_SIGN = DOLLARS.small_sign

_PREFIX = rf"(?:GH|US|S)?{SIGN} ?|\b(?:{'|'.join(_BY_LETTERS)})\.? ?|\bR(?=\d)"
_WRITTEN = re.compile(rf"(?:{_PREFIX})(?=-?\.?[\d_])|{SIGN}")
_ENDS_IN_PREFIX = re.compile(rf"(?:{_PREFIX}|\bR)-?$")
_NAMES = {name: currency for currency in CURRENCIES for name in (currency.name, currency.singular)}
_NAMED = re.compile(rf"\b(?:{'|'.join(name for name, c in _NAMES.items() if c != STERLING)})\b", re.I | re.ASCII)
_STERLING = re.compile(r"\bpence\b|\dp\b", re.IGNORECASE)


def currencies_in(text: str) -> dict[Currency, str]:
    """The currencies that a text uses, each with what the text puts before an amount of it, if anything."""
    found = {_NAMES[name.lower()]: "" for name in _NAMED.findall(text)}
    for prefix in reversed(_WRITTEN.findall(text)):
        letters = prefix.rstrip(". ")
        currency = _BY_SIGN.get(letters[-1]) or _BY_LETTERS.get(letters, _RAND)
        found[currency] = letters if letters[-1] in SIGNS else prefix
    if not found and _STERLING.search(text):
        found[STERLING] = STERLING.sign
    return found


def ends_in_sign(text: str) -> bool:
    """Whether a number that follows this text is an amount of money."""
    return bool(_ENDS_IN_PREFIX.search(text[-8:]))
