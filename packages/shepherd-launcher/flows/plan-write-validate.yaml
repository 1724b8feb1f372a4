version: 1
description: Parallel read-only planners, one writer, parallel fresh validators
stages:
  - phase: Plan
    as: plans
    vary: true
    parallel:
      - role: planner
        label: smallest change
        task: |
          Plan this task as the smallest change that does all of it, reusing what the project already has.

          {task}
      - role: planner
        label: risks first
        task: |
          Plan this task starting from what could go wrong: callers, stored data, failure paths and missing tests.

          {task}

  - phase: Write
    role: writer
    task: |
      Carry out this task:

      {task}

      Two planners worked on it apart. Take the better of each, and say which way you went where they differ.

      {outputs.plans}

  - phase: Validate
    vary: true
    parallel:
      - role: reviewer
        label: requirements
        verdict: true
        task: |
          List what this task requires, and find for each item the code that does it and the test that shows it.

          {task}

          The change:

          {diff}
      - role: reviewer
        label: regressions
        verdict: true
        task: |
          Look for what this change breaks: existing callers, edge cases, error handling. It was made for this task:

          {task}

          The change:

          {diff}
