"""A worksheet to hand out, as HTML. The pupils' sheets and the key are always separate documents."""

import hashlib
from base64 import b64encode
from pathlib import Path

from wordsums.classroom.worksheet.model import Worksheet
from wordsums.classroom.worksheet.pages import has_options_in_a_row, numbered, pages_of

STYLESHEET = Path(__file__).with_name("sheet.css")
_SEAL = b"<!-- wordsums "


def title_of(worksheet: Worksheet, is_key: bool) -> str:
    """The heading of the pupils' sheets, or of the key."""
    return f"{worksheet.title}: answer key" if is_key else worksheet.title


def to_html(worksheet: Worksheet, is_key: bool) -> bytes:
    """One self-contained page, with each version starting a new sheet of paper."""
    from jinja2 import Environment, PackageLoader

    environment = Environment(loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)
    environment.globals.update(pages_of=pages_of, numbered=numbered, has_options_in_a_row=has_options_in_a_row)
    environment.filters["as_address"] = lambda svg: "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    page = environment.get_template("sheet.html.jinja").render(
        worksheet=worksheet, is_key=is_key, title=title_of(worksheet, is_key), style=STYLESHEET.read_text("utf-8")
    )
    return _sealed(f"{page}\n".encode())


def is_untouched_html(content: bytes) -> bool:
    """Whether `to_html` made a file, and nobody has changed it since."""
    return content == _sealed(content.rpartition(_SEAL)[0])


def _sealed(page: bytes) -> bytes:
    return page + _SEAL + hashlib.sha256(page).hexdigest().encode() + b" -->\n"
