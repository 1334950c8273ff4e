assumptions:
  - >-
    The preset threejs-hysteresis was checked against a run of three.js r188's LOD with a hysteresis
    of 0.1, one camera and objects that stand still. Its distances of 30, 70 and 150 are examples:
    the library has no defaults.
default_policy: {character: threejs, vehicle: threejs, empty_vehicle: threejs, prop: threejs}
policies:
  - id: threejs
    scale_by_zoom: true
    bands:
      - {id: high, within: 27, leave: 30}
      - {id: medium, within: 63, leave: 70}
      - {id: low, within: 135, leave: 150}
      - {id: hidden, state: absent}
