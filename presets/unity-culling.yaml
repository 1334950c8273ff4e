assumptions:
  - >-
    The preset unity-culling was only read from Unity's documentation of CullingGroup. No run was
    checked. Its distances of 40 and 80, and what each band does, are examples, since a game's own
    script sets them. Unity measures to a sphere's edge, so add the radius.
default_policy: {character: culling, vehicle: culling, empty_vehicle: culling, prop: culling}
policies:
  - id: culling
    late: true                  # scripts update before the frame is culled
    bands:
      - {id: near, within: 40, every: 0}
      - {id: far, within: 80, state: simplified, every: 0}
      - {id: culled, state: frozen}
