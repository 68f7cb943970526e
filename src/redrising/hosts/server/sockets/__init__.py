"""WebSockets: changes are pushed to whoever is looking, and a table also takes commands."""
