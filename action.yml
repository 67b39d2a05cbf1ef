name: mazecheck
description: Evaluate an A-Maze-ing project, grade its program, or check its maze files.

inputs:
  evaluate:
    description: With 'true', fill in the evaluation sheet for the project in each folder.
    default: 'false'
  submission:
    description: With 'true', only run and grade the a_maze_ing.py in each folder.
    default: 'false'
  sandbox:
    description: >-
      With 'true', install bubblewrap, allow it on this runner, and refuse to run a project
      without it. It needs sudo and Ubuntu.
    default: 'false'
  paths:
    description: Files or folders, one per line.
    default: .
  mode:
    description: auto, perfect or pacman.
    default: auto
  config:
    description: For maze files, a config file, or auto for the one that names each maze.
    default: ''
  args:
    description: More options, separated by spaces, such as --strict.
    default: ''

runs:
  using: composite
  steps:
    - name: Install mazecheck
      shell: bash
      # Outside the project, whose flake8 would read it, and apart from the project's mazegen.
      run: |
        python3 -m venv "$RUNNER_TEMP/mazecheck"
        "$RUNNER_TEMP/mazecheck/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Set up the sandbox
      if: inputs.sandbox == 'true'
      shell: bash
      # Ubuntu 24.04 denies bubblewrap its namespaces until this is lifted.
      run: |
        if ! command -v bwrap > /dev/null; then
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
        fi
        sudo sysctl --ignore -w kernel.apparmor_restrict_unprivileged_userns=0
    - name: Check
      shell: bash
      # Inputs go through the environment, so that none is ever run as shell code.
      env:
        EVALUATE: ${{ inputs.evaluate }}
        SUBMISSION: ${{ inputs.submission }}
        SANDBOX: ${{ inputs.sandbox }}
        PATHS: ${{ inputs.paths }}
        MODE: ${{ inputs.mode }}
        CONFIG: ${{ inputs.config }}
        ARGS: ${{ inputs.args }}
      run: |
        arguments=(--format github --mode "$MODE")
        add_if() {
          case "$2" in
            true) arguments+=("$3") ;;
            false) ;;
            *) echo "the input $1 must be true or false" >&2; exit 2 ;;
          esac
        }
        add_if evaluate "$EVALUATE" --evaluate
        add_if submission "$SUBMISSION" --submission
        add_if sandbox "$SANDBOX" --sandbox=require
        if [ -n "$CONFIG" ]; then arguments+=(--config "$CONFIG"); fi
        set -f
        for word in $ARGS; do arguments+=("$word"); done
        set +f
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        "$RUNNER_TEMP/mazecheck/bin/mazecheck" "${arguments[@]}"
