# expect: needs the module sparkly_walls
import sparkly_walls

sparkly_walls.run()
