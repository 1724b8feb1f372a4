version: 1
description: A fork of this conversation advises on direction, and edits nothing
task: Is the present course the right one for what the user asked?
stages:
  - role: oracle
    phase: Advise
    fork: true
    task: |
      Step back from the work above and advise on this:

      {task}
