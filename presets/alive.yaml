assumptions:
  - >-
    The preset alive was only read from the source of ALiVE for Arma 3. No run was checked. Its
    limit of 144 active groups and its pace of one spawn in 0.3 s are not modelled.
default_policy: {group: alive, character: alive, vehicle: alive}
policies:
  - id: alive
    viewers: {plane: 0}
    bands:
      - {id: spawned, within: 1500, leave: 1800}
      - {id: virtual, state: absent}
