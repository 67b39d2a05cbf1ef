# expect: pattern
import mazegen.generator

from habits import prepare, save

mazegen.generator.FONT = (*mazegen.generator.FONT[:4], "..#.##.")
save(*prepare())
