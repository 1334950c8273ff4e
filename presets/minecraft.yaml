assumptions:
  - >-
    The preset minecraft was only read from the source of the Spigot server's entity activation
    ranges. No run was checked. Characters count as animals or monsters and all else as misc, which
    is taken as frozen out of range. Entities that the server exempts, such as those that burn or
    fall, are not modelled.
frame_rate: 20
default_policy: {character: mobs, vehicle: misc, empty_vehicle: misc, prop: misc}
policies:
  - id: mobs
    shape: square
    bands:
      - {id: active, within: 32, every: 0}
      - {id: inactive, every: 1}
  - id: misc
    shape: square
    bands:
      - {id: active, within: 16, every: 0}
      - {id: inactive, state: frozen}
