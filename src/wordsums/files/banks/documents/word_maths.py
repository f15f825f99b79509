"""Word's equations as the text that the solver reads."""

import re
from typing import Any

from wordsums.files.archives import attribute, local_name
from wordsums.files.runs import joined

FRACTION_START = "\u2064"
"""Unicode's invisible plus. It stands before a fraction, which a whole number may precede."""

_GROUPS = {"oMath", "r", "e", "num", "den", "sup", "sub", "deg", "box", "borderBox", "ins", "func", "fName"}


def equation_text(element: Any) -> str:
    """An equation or a part of one. What has no plain form gives a TeX command, which the solver declines."""
    name = local_name(element)

    def part(tag: str) -> str:
        return "".join(map(equation_text, element.iterfind(f"{{*}}{tag}")))

    match name:
        case "t":
            return element.text or ""
        case "f":
            return f"{FRACTION_START}{_term(part('num'))}/{_term(part('den'))}"
        case "sSup":
            base = part("e")
            return joined([(_term(base) if FRACTION_START in base else base, "baseline"), (part("sup"), "superscript")])
        case "sSub":
            return joined([(part("e"), "baseline"), (part("sub"), "subscript")])
        case "rad" if part("deg") in ("", "2", "3"):
            return ("∛" if part("deg") == "3" else "√") + _term(part("e"))
        case "d":
            opening = attribute(element.find("{*}dPr/{*}begChr"), "val", "(")
            closing = attribute(element.find("{*}dPr/{*}endChr"), "val", ")")
            return opening + ", ".join(map(equation_text, element.iterfind("{*}e"))) + closing
        case _ if name in _GROUPS:
            return "".join(map(equation_text, element))
        case _ if name.endswith("Pr") or name == "del" or not "".join(element.itertext()):
            return ""
    return f"\\{name.lower()}({''.join(element.itertext())})"


def _term(text: str) -> str:
    return text if re.fullmatch(r"[\d.,]+|\d*[a-z]|[_?□]+|\([^()]*\)", text := text.strip()) else f"({text})"
