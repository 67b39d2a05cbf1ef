from select import select

from habits import prepare, save

config, text = prepare()
for draft in ("", text[:30], "F\n\n0,0\n0,0\nE\n", text):
    save(config, draft)
    select([], [], [], 0.02)
input()
