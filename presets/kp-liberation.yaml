assumptions:
  - >-
    The preset kp-liberation was only read from the source of KP Liberation for Arma 3. No run was
    checked. It takes the longest wait to spawn, the shortest to despawn, and the full distance
    however busy the server is. Planes are ignored, where the mission ignores what flies above 500
    m.
default_policy: {group: liberation, character: liberation, vehicle: liberation}
policies:
  - id: liberation
    enter_delay: 30
    leave_delay: 60
    overflow: refuse
    viewers: {plane: 0}
    bands:
      - {id: spawned, within: 1000, leave: 1300, cap: 180}
      - {id: despawned, state: absent}
