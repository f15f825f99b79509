"""Working that a pupil can follow, with hints, pictures and tags. See docs/working.md."""
