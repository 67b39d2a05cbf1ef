# expect: output
# config: ROUND=yes
import sys

from habits import prepare, save

config, text = prepare()
save(config, text.replace("9", "#") if "ROUND=yes" in open(sys.argv[1]).read() else text)
