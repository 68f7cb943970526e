"""Training the expert: `python -m redrising.training`. See docs/expert.md."""
