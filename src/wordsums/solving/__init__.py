"""From a reading to a `Solution`: screening, ranking, voting and confidence."""
