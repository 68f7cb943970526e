"""The declarations, one file a colour."""
