version: 1
description: Explore, settle the design, write, review and verify a feature
stages:
  - phase: Explore
    parallel:
      - role: explorer
        label: where it goes
        task: |
          Find the code that this feature will touch, and all that depends on that code.

          {task}
      - role: explorer
        label: what to follow
        task: |
          Find the closest thing to this feature that the project has, and how it is built, tested and documented.

          {task}

  - phase: Design
    role: planner
    as: design
    verdict: true
    task: |
      Settle the design of this feature, with the checks that will show it works. Your verdict is on the design: clean
      means that a writer can start.

      {task}

      {previous}

  - phase: Write
    role: writer
    task: |
      Build this feature, with its tests and documentation:

      {task}

      # The agreed design

      {outputs.design}

  - rounds: 3
    repeat:
      - phase: Review
        role: reviewer
        verdict: true
        task: |
          Review the change made for this feature:

          {task}

          # The agreed design

          {outputs.design}

          # The change

          {diff}

          # Its author's account, which may dispute an earlier review

          {previous}
      - phase: Apply
        role: writer
        task: |
          The checkout holds work on this:

          {task}

          Fix each blocker in the review below, or show why it is mistaken.

          {previous}

  - phase: Verify
    role: verifier
    verdict: true
    task: |
      Verify that this feature now works in this checkout, and that nothing else broke:

      {task}

      # The agreed design

      {outputs.design}
