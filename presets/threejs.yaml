assumptions:
  - >-
    The preset threejs was checked against a run of three.js r188's LOD with no hysteresis, one
    camera and objects that stand still. Its distances of 30, 70 and 150 are examples: the library
    has no defaults.
default_policy: {character: threejs, vehicle: threejs, empty_vehicle: threejs, prop: threejs}
policies:
  - id: threejs
    scale_by_zoom: true
    bands:
      - {id: high, within: 30}
      - {id: medium, within: 70}
      - {id: low, within: 150}
      - {id: hidden, state: absent}
