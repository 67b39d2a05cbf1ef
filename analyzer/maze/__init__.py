"""One maze file: reading it and measuring it. Nothing here judges."""
