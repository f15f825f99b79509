"""From a recipe's sources to batches of tensors."""
