"""Reading an answer as people type it: a bank's key, an option, or a pupil's response."""
