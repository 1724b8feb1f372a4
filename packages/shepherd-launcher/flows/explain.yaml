version: 1
description: Parallel explorers on how something works and why, and one account of it
stages:
  - phase: Explore
    parallel:
      - role: explorer
        label: how it runs
        task: |
          Trace how this works, from where it is entered to its last effect, with the data at each step.

          {task}
      - role: explorer
        label: where it ends
        task: |
          Find the edges of this: who uses it, what it relies on, how it is configured and how it fails.

          {task}
      - role: explorer
        label: why it is so
        task: |
          Find why this is built as it is, from design notes, comments, tests, the changelog and any history that you can
          read. Keep reasons that are stated apart from those that you infer.

          {task}

  - phase: Explain
    role: editor
    task: |
      Write one account of this for a capable newcomer: what it is for, one worked example from start to finish, why it is
      built so, and what would surprise someone who changes it.

      {task}

      {previous}
