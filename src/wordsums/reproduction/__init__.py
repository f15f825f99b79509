"""The papers' tables: each row's claim, the experiment behind it, and its results. See docs/reproduction.md."""
