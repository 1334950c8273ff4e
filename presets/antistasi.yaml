assumptions:
  - >-
    The preset antistasi was only read from the source of Antistasi for Arma 3. No run was checked.
    Every plane is ignored, where the mission ignores only fast ones, and a sweep may take longer
    than a second.
default_policy: {group: antistasi, character: antistasi, vehicle: antistasi}
policies:
  - id: antistasi
    poll: 1
    viewers: {plane: 0}
    bands:
      - {id: spawned, within: 1000}
      # Only what was spawned is frozen: on the way in, this band has next to no width.
      - {id: frozen, within: 1000.001, leave: 1300, state: frozen}
      - {id: removed, state: absent}
