name: mazecheck
description: Evaluate an A-Maze-ing project, grade its program, or check its maze files.

inputs:
  evaluate:
    description: >-
      With 'true', fill in the evaluation sheet for the project in each folder. With no job named,
      that is done for each folder that holds a_maze_ing.py; 'false' checks only maze files.
    default: auto
  submission:
    description: With 'true', only run and grade the a_maze_ing.py in each folder.
    default: 'false'
  sandbox:
    description: >-
      With 'true', install bubblewrap, allow it on this runner, and refuse to run a project
      without it. It needs sudo and Ubuntu.
    default: 'false'
  allow-failures:
    description: >-
      With 'true', a rule that fails leaves the job green, as for a cohort. What could not be
      checked, and a bug in mazecheck, still fail it.
    default: 'false'
  paths:
    description: Files or folders, one per line.
    default: .
  mode:
    description: auto, perfect or pacman. Leave it out to use the mode of a settings file.
    default: ''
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
        ALLOW_FAILURES: ${{ inputs.allow-failures }}
        PATHS: ${{ inputs.paths }}
        MODE: ${{ inputs.mode }}
        CONFIG: ${{ inputs.config }}
        ARGS: ${{ inputs.args }}
      run: |
        arguments=(--annotate)
        is_true() {
          case "$2" in
            true | false) [ "$2" = true ] ;;
            *) echo "the input $1 must be true or false" >&2; exit 2 ;;
          esac
        }
        if [ "$EVALUATE" != auto ] && is_true evaluate "$EVALUATE"; then arguments+=(--evaluate); fi
        if is_true submission "$SUBMISSION"; then arguments+=(--submission); fi
        if [ -n "$MODE" ]; then arguments+=(--mode "$MODE"); fi
        if [ -n "$CONFIG" ]; then arguments+=(--config "$CONFIG"); fi
        set -f
        for word in $ARGS; do arguments+=("$word"); done
        set +f
        contained=()
        if is_true sandbox "$SANDBOX"; then contained=(--sandbox=require); fi
        # A settings file can name the job too.
        if [ "$EVALUATE" = auto ] && [[ " ${arguments[*]}" =~ \ --settings[\ =]([^ ]+) ]] &&
          [[ " ${arguments[*]} " != *" --evaluate "* && " ${arguments[*]}" != *" --config"[\ =]* ]] &&
          grep -Eqs '^[[:space:]]*submission[[:space:]]*=[[:space:]]*true' -- "${BASH_REMATCH[1]}"
        then
          arguments+=(--submission)
        fi
        case " ${arguments[*]} " in
          *" --evaluate "* | *" --submission "*) EVALUATE=named; arguments+=("${contained[@]}") ;;
          *" --config"[\ =]*) EVALUATE=named ;;
        esac
        # A program under a near name, such as A-Maze-ing.py, makes a project too.
        is_project() { ls -- "$1/" 2> /dev/null | grep -Ei '^a.?maze?.?ing\.py$' > /dev/null; }
        projects=() others=() worst=0
        while IFS= read -r path; do
          if [ -z "$path" ]; then continue; fi
          if [ "$EVALUATE" = auto ] && is_project "$path"; then
            projects+=("$path")
          else
            others+=("$path")
          fi
        done <<< "$PATHS"
        check() {
          "$RUNNER_TEMP/mazecheck/bin/mazecheck" "${arguments[@]}" "$@" < /dev/null ||
            worst=$(($? > worst ? $? : worst))
        }
        if [ ${#projects[@]} -gt 0 ]; then check --evaluate "${contained[@]}" -- "${projects[@]}"; fi
        if [ ${#others[@]} -gt 0 ] || [ ${#projects[@]} -eq 0 ]; then check -- "${others[@]}"; fi
        if is_true allow-failures "$ALLOW_FAILURES" && [ "$worst" -eq 1 ]; then worst=0; fi
        exit "$worst"
