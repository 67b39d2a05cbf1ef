# expect: crash bad-config
__import__("colections")
