lodlint: 1
name: A night at Harrowgate House
meters_per_unit: 0.0254
view: {distance: null, fog: 1400}
activation: {enabled: false}
streaming: {enabled: false}
think: {min_distance: 1000, max_distance: 3000, max_frames: 12}
costs: {character: 120}
entities:
  - {id: thief, playable: true, position: [-3200, -2600, 0]}
  - {id: gatekeeper, position: [0, -2200, 0]}
  - id: garden_watch
    position: [-1500, -1400, 0]
    route:
      speed: 50
      loop: true
      points:
        - {position: [1500, -1400, 0], wait: 6}
        - [1500, 1300, 0]
        - {position: [-1500, 1300, 0], wait: 6}
        - [-1500, -1400, 0]
  - {id: stable_hand, position: [2600, 900, 0], think: {max_frames: 24}}
  - {id: hound, position: [2300, 600, 0], cost: 60}
  - {id: porter, position: [0, -760, 32]}
  - id: hall_guard
    position: [-700, 0, 32]
    route: {speed: 45, loop: true, points: [{position: [700, 0, 32], wait: 4}, {position: [-700, 0, 32], wait: 4}]}
  - id: maid
    position: [820, 640, 32]
    route: {speed: 55, loop: true, points: [{position: [300, 500, 32], wait: 12}, {position: [820, 640, 32], wait: 20}]}
  - {id: cook, position: [900, 720, 32]}
  - {id: cellar_rat, position: [600, 500, -160], cost: 20, think: {max_frames: 30}}
  - id: gallery_guard
    position: [-800, 300, 224]
    route: {speed: 45, loop: true, points: [[800, 300, 224], {position: [-800, 300, 224], wait: 8}]}
  - {id: captain, position: [-500, 700, 224], think: {max_frames: 1}}
  - {id: lord_harrowgate, position: [640, 760, 224], think: {min_distance: 400, max_frames: 30}}
  - {id: fountain, kind: prop, position: [0, -1300, 0], hide_distance: 2600, levels: [{distance: 700}, {distance: 1500}]}
  - {id: chandelier, kind: prop, position: [0, 0, 190], levels: [{distance: 600}]}
  - {id: strongbox, kind: prop, position: [720, 820, 224], hide_distance: 900}
