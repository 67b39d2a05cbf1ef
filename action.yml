name: mazecheck
description: Check A-Maze-ing maze files, or run and grade the program that writes them.

inputs:
  paths:
    description: Files or folders, one per line.
    default: .
  mode:
    description: auto, perfect or pacman.
    default: auto
  config:
    description: A config file, or auto for the one beside each maze.
    default: ''
  submission:
    description: With 'true', run the a_maze_ing.py in each folder.
    default: 'false'
  args:
    description: More options, separated by spaces, such as --strict.
    default: ''

runs:
  using: composite
  steps:
    - name: Install mazecheck
      shell: bash
      # In an environment of its own: every student ships a mazegen package too.
      run: |
        python3 -m venv "$RUNNER_TEMP/mazecheck"
        "$RUNNER_TEMP/mazecheck/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Check
      shell: bash
      # Inputs go through the environment, so that none is ever run as shell code.
      env:
        PATHS: ${{ inputs.paths }}
        MODE: ${{ inputs.mode }}
        CONFIG: ${{ inputs.config }}
        SUBMISSION: ${{ inputs.submission }}
        ARGS: ${{ inputs.args }}
      run: |
        arguments=(--format github --mode "$MODE")
        if [ -n "$CONFIG" ]; then arguments+=(--config "$CONFIG"); fi
        case "$SUBMISSION" in
          true) arguments+=(--submission) ;;
          false) ;;
          *) echo "the input submission must be true or false" >&2; exit 2 ;;
        esac
        set -f
        for word in $ARGS; do arguments+=("$word"); done
        set +f
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        "$RUNNER_TEMP/mazecheck/bin/mazecheck" "${arguments[@]}"
