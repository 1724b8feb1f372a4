version: 1
description: One read-only task over many slices, and one merged report
stages:
  - phase: Slice
    role: explorer
    as: slices
    task: |
      Do not do the task below. Divide it into slices that separate agents can take on alone, with no gap and no overlap.
      If it names its slices, use those. Otherwise look at the project and make up to 12, such as a folder or a group of
      files each. Answer with nothing but a list: one line a slice, starting with "- " and naming its paths.

      {task}

  - phase: Work
    role: explorer
    each: "{outputs.slices}"
    concurrency: 4
    task: |
      Do this task for your slice alone, and cover all of it. Other agents have the rest.

      {task}

      Your slice: {item}

  - phase: Merge
    role: editor
    task: |
      Merge the reports below, one for each slice, into one answer to this task. Point out what recurs across slices.

      {task}

      {previous}
