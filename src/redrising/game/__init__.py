"""The rules, and all that follows from them alone: cards, engine, scorer, text and bots."""
