assumptions:
  - >-
    The preset unity-culling-visible was only read from Unity's documentation of CullingGroup. No
    run was checked. It stands for a script that pauses what is not visible, with a last distance of
    80 as an example. Occlusion is not modelled.
default_policy: {character: culling, vehicle: culling, empty_vehicle: culling, prop: culling}
policies:
  - id: culling
    late: true                  # scripts update before the frame is culled
    body: sphere
    default_size: 2
    bands:
      - {id: visible, within: 0, within_in_view: 80, every: 0}
      - {id: culled, state: frozen}
