"""The grammar of a single cell, and its vectorized application to a column. Every stage shares it."""
