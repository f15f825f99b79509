"""Which encoding a user's file is in."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = "cp1252"


def encoding_of(sample: bytes, *, is_unicode: bool = False) -> str:
    """The encoding of a file that starts with these bytes. `is_unicode` is for formats that allow no other, as JSON."""
    import chardet

    candidates = _UNICODE if is_unicode else (*_UNICODE, _WINDOWS)
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=candidates, no_match_encoding="utf-8")
    return found["encoding"] or "utf-8"
