# expect:
import ctypes

from habits import prepare, save

save(*prepare())
ctypes.CDLL("libnowhere.so.9")
