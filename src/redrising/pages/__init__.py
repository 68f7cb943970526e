"""What a browser shows: presenters, templates, styles and scripts. No host is known here."""
