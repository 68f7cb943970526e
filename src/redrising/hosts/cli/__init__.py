"""The `redrising` command."""
