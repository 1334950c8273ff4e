assumptions:
  - >-
    The preset godot was checked against a run of Godot 3.2.3's VisibilityEnabler, with a camera
    that sees 90 degrees across and entities that stand still on flat ground.
default_policy: {character: godot, vehicle: godot, empty_vehicle: godot, prop: godot}
policies:
  - id: godot
    far_plane: flat
    body: box
    default_size: 2             # the enabler's box
    late: true
    bands:
      - {id: running, within: 0, within_in_view: 100, every: 0}   # the camera's far plane
      - {id: paused, state: frozen}
