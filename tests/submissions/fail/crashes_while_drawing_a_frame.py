# expect: crash
import time

from habits import prepare, save


def draw_frame(number):
    print(1 / (7 - number))


config, text = prepare()
for frame in range(config.width if config.seed == 3 else 5):
    draw_frame(frame)
    time.sleep(0.05)
save(config, text)
