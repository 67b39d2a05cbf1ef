"""Plain records of what was seen of a project. collect/ fills them in, and rules/ judges them."""
