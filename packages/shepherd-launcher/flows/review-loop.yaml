version: 1
description: Write, review afresh and apply the findings, until clean or capped
stages:
  - phase: Write
    role: writer
    task: "{task}"

  - rounds: 3
    repeat:
      - phase: Review
        role: reviewer
        verdict: true
        task: |
          Review the change made for this task:

          {task}

          The change:

          {diff}

          Its author's account, which may dispute an earlier review:

          {previous}
      - phase: Apply
        role: writer
        task: |
          The checkout holds work on this task:

          {task}

          Fix each blocker in the review below, or show why it is mistaken. Take a suggestion only if it is small and safe.

          {previous}
