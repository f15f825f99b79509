"""What we know of the language: names, verbs, plurals, number words and the calendar."""
