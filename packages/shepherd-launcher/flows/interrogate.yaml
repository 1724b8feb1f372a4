version: 1
description: Different models try to break a diff (uncommitted work, or all since --base)
task: None was stated. Infer it from the change.
stages:
  - phase: Attack
    vary: true
    parallel:
      - role: skeptic
        label: inputs
        task: |
          Break this change through its inputs: boundaries, bad or hostile data, and unusual but valid use.

          Its purpose: {task}

          {diff}
      - role: skeptic
        label: timing and failure
        task: |
          Break this change through timing and failure: races, retries, partial writes, leaks and swallowed errors.

          Its purpose: {task}

          {diff}
      - role: skeptic
        label: contracts
        task: |
          Break this change through what depends on it: callers, stored data, documented behaviour, and tests that pass
          whatever the code does.

          Its purpose: {task}

          {diff}

  - phase: Weigh
    role: judge
    task: |
      Three agents tried to break a change. Check each claimed break against the code. List those that are real, worst
      first, each once and with its fix; then those that you reject, with the reason.

      Its purpose: {task}

      {previous}

      # The change

      {diff}
