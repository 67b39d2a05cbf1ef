"""Plain data that every other layer shares. It needs only the standard library."""
