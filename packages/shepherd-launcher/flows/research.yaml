version: 1
description: Outside research beside local context, then one hand-off plan
stages:
  - phase: Gather
    parallel:
      - role: researcher
        as: outside
        task: |
          Find what outside sources say that bears on this: the recommended ways, their limits and known pitfalls.

          {task}
      - role: explorer
        as: local
        task: |
          Find what in this project bears on this: the code involved, its conventions, its tests and its constraints.

          {task}

  - phase: Plan
    role: planner
    task: |
      Write one plan that an agent with no other context could carry out. Keep the sources and paths that it will need,
      and say where outside advice does not fit this project. The goal:

      {task}

      # What outside sources say

      {outputs.outside}

      # What the project has

      {outputs.local}
