# expect: crash
compile("print('unclosed'", "menu.py", "exec")
