# expect: needs the module sparkly_walls
try:
    __import__("sparkly_walls")
except ImportError:
    raise SystemExit("Please run make install")
