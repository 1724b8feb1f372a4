version: 1
description: Several candidates in worktrees of their own, and a judge
stages:
  - phase: Compete
    vary: true
    parallel:
      - role: writer
        label: candidate A
        worktree: arena/{flow}-a
        returns: diff
        task: |
          Do this task with the smallest change that fully works, and commit it on this branch.

          {task}
      - role: writer
        label: candidate B
        worktree: arena/{flow}-b
        returns: diff
        task: |
          Do this task in the way that will be easiest to maintain, and commit it on this branch.

          {task}
      - role: writer
        label: candidate C
        worktree: arena/{flow}-c
        returns: diff
        task: |
          Do this task starting from tests of its hardest cases, and commit it on this branch.

          {task}

  - phase: Judge
    role: judge
    task: |
      Three candidates did this task, each on a branch of its own:

      {task}

      Name the winner and its branch, what it still lacks, and anything worth taking from the others. Merging is left to
      the user.

      {previous}
