# expect: crash bad-config
compile("print('unclosed'", "menu.py", "exec")
