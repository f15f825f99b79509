"""Question banks, in every format that teachers keep them."""
