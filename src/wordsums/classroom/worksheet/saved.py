"""A worksheet, got back from its JSON form."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from wordsums.classroom.worksheet.json_forms import ExerciseJson, WorksheetJson
from wordsums.classroom.worksheet.model import FORMAT_VERSION, Exercise, Original, Version, Worksheet
from wordsums.errors import FileError, UsageError
from wordsums.expression import Answer

_FORM = TypeAdapter(WorksheetJson)
_UNPRINTABLE = re.compile(r"\\u(?:00[01][0-9a-f]|fff[ef])|\\[bf]")


def read_worksheet(path: str | Path) -> Worksheet:
    """The worksheet that `write` saved as a `.json` file, in this release or an earlier one."""
    try:
        return from_json(json.loads(Path(path).read_bytes()))
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror or error}.") from None
    except UsageError as error:
        raise FileError(f"Cannot read {path}. {error}") from None
    except (ValueError, RecursionError):
        raise FileError(f"{path} is not a saved worksheet. Save one with --output NAME.json.") from None


def from_json(fields: Any) -> Worksheet:
    """Read back what `Worksheet.to_json` gave."""
    try:
        if fields["format_version"] > FORMAT_VERSION:
            raise UsageError(f"The worksheet has format {fields['format_version']}: upgrade wordsums.")
        saved = _FORM.validate_python(_from_first_format(fields) if fields["format_version"] == 1 else fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise UsageError(f"The worksheet is damaged at {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None
    except (KeyError, TypeError):
        raise UsageError("It is not a saved worksheet.") from None
    if _UNPRINTABLE.search(json.dumps(saved).replace("\\\\", "")):
        raise UsageError("The worksheet is damaged: it holds a control character.")
    versions = tuple(Version(one["label"], tuple(map(_exercise, one["exercises"]))) for one in saved["versions"])
    if not versions:
        raise UsageError("The worksheet is damaged: it has no versions.")
    left_out = tuple(Original(**original) for original in saved["left_out"])
    settings = saved["region"], saved["working_space"], saved["course"]
    return Worksheet(saved["title"], saved["seed"], versions, left_out, tuple(saved["notes"]), *settings)


def _exercise(saved: ExerciseJson) -> Exercise:
    result, working = Answer.from_value(saved["answer_kind"], saved["value"]), tuple(saved["working"])
    choice = tuple(saved["options"]), saved["option"]
    return Exercise(
        saved["text"], saved["equation"], result, saved["key"], working, saved["basis"], *choice, saved["source"]
    )


def _from_first_format(fields: Any) -> dict[str, Any]:
    """In format 1 every answer was a number, and there were no options."""

    def exercise(old: Any) -> dict[str, Any]:
        return {**old, "answer_kind": "number", "value": old["exact"], "options": [], "option": None, "source": ""}

    versions = [{**version, "exercises": list(map(exercise, version["exercises"]))} for version in fields["versions"]]
    return {**fields, "versions": versions, "region": "us", "working_space": "medium", "course": None, "notes": []}
