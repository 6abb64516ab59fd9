# Punctuation and formatting.
