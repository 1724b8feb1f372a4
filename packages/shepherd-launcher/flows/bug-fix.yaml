version: 1
description: Reproduce a bug, settle the fix, write, review and verify it
stages:
  - phase: Reproduce
    role: reproducer
    as: reproduction
    verdict: true
    task: |
      Reproduce this bug. Your verdict is on the reproduction: clean means that you have one, and decision that you need
      more from the user.

      {task}

  - phase: Design
    role: planner
    as: design
    verdict: true
    task: |
      Settle how to fix this bug at its cause, in every place that shares the cause. Your verdict is on the design: clean
      means that a writer can start.

      {task}

      # The reproduction

      {outputs.reproduction}

  - phase: Write
    role: writer
    task: |
      Fix this bug, so that the test that reproduces it passes unchanged:

      {task}

      # The reproduction

      {outputs.reproduction}

      # The agreed design

      {outputs.design}

  - rounds: 3
    repeat:
      - phase: Review
        role: reviewer
        verdict: true
        task: |
          Review the fix for this bug, and whether it removes the cause or only hides the symptom:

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
      Verify that this bug is gone from this checkout, and that nothing else broke:

      {task}

      # How it was reproduced

      {outputs.reproduction}
