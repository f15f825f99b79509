"""From a trained folder to one that runs without torch."""
