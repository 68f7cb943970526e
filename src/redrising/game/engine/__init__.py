"""The rules: a pure, synchronous state machine on the standard library."""
