"""The pocket edition: `building` writes a static site, whose worker runs `device`."""
