- id: mazecheck
  name: mazecheck
  description: Check maze files against every rule of the A-Maze-ing assignment.
  # config.txt and requirements.txt have the same extension as a maze.
  entry: mazecheck --only-mazes
  language: python
  files: '\.(txt|hex|maze|out)$'
  require_serial: true
