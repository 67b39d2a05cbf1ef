# expect: crash
__import__("colections")
