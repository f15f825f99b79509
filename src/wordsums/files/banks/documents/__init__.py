"""Banks that are no tables: Word documents, text, Aiken and QTI."""
