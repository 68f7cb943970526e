"""Online tables: who sits where, what each may see, and keeping every game safe on disk."""
