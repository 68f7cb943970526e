"""The score pad, drawn."""
