- id: mazecheck
  name: mazecheck
  description: Check maze files against every rule of the A-Maze-ing assignment.
  # Other files share a maze's endings. A config among them brings in the maze that it names.
  entry: mazecheck --only-mazes
  language: python
  files: '\.(txt|hex|maze|out|conf|cfg|ini|config)$'
  require_serial: true
