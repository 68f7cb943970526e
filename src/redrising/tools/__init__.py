"""Things that people use, as plain values in and out: a table, a score pad, the coach, sheets."""
