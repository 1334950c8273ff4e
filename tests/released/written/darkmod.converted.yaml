lodlint: 1
name: "The Counting House (counting_house)"
game: darkmod
assumptions:
  - "Every portal in the .proc counts as open, so the AI in view are an upper bound: a closed door hides more."
  - "AI whose class is not fully defined here (4) are told by a name that starts atdm:ai_, heads aside, and take the stock interleave values 10, 1000 and 3000. --game-dir adds the game's definitions."
  - "Entities that only some difficulties spawn (1) are all present. --difficulty picks one."
  - "AI patrol in straight lines at 55 units a second, or 150 running, and are never alerted."
meters_per_unit: 0.0254
view: {distance: null, test: areas}
activation: {enabled: false}
streaming: {enabled: false}
costs: {prop: 0}
entities:
  - id: start
    kind: prop
    position: [128, 256, 0]
    editor: {class: info_player_start}
    playable: true
    traits: [player_start]
  - {id: clerk, kind: character, position: [2240, 1280, 0], editor: {class: "atdm:ai_townsfolk_commoner"}}
  - id: vault_guard
    kind: character
    position: [1408, 1536, 0]
    editor: {class: "counting_house:ai_watchman"}
    think: {max_frames: 16}
  - id: yard_guard
    kind: character
    position: [1664, 2304, 0]
    editor: {class: "counting_house:ai_watchman"}
    think: {max_frames: 16}
    route:
      speed: 55
      loop: true
      loop_to: 0
      points: [{position: [1664, 2880, 0], wait: 4}, [2432, 2880, 0], {position: [1984, 2176, 0], speed: 150}]
  - {id: extra_guard, kind: character, position: [2304, 2560, 0], editor: {class: "atdm:ai_citywatch"}}
  - id: statue
    kind: prop
    position: [2304, 1920, 0]
    editor: {class: "counting_house:statue"}
    levels: [{distance: 600}]
    hide_distance: 2000
areas:
  lift: 32
  nodes:
    - [1, 0, 0, 0, 1, 6]
    - [-1, 0, 0, 512, 2, 6]
    - [0, 1, 0, 0, 3, 6]
    - [0, -1, 0, 512, 4, 6]
    - [0, 0, 1, 0, 5, 6]
    - [0, 0, -1, 256, -1, 6]
    - [1, 0, 0, -512, 7, 12]
    - [-1, 0, 0, 2048, 8, 12]
    - [0, 1, 0, -192, 9, 12]
    - [0, -1, 0, 320, 10, 12]
    - [0, 0, 1, 0, 11, 12]
    - [0, 0, -1, 256, -2, 12]
    - [1, 0, 0, -1920, 13, 18]
    - [-1, 0, 0, 2048, 14, 18]
    - [0, 1, 0, -320, 15, 18]
    - [0, -1, 0, 1024, 16, 18]
    - [0, 0, 1, 0, 17, 18]
    - [0, 0, -1, 256, -2, 18]
    - [1, 0, 0, -1920, 19, 24]
    - [-1, 0, 0, 2432, 20, 24]
    - [0, 1, 0, -1024, 21, 24]
    - [0, -1, 0, 2048, 22, 24]
    - [0, 0, 1, 0, 23, 24]
    - [0, 0, -1, 256, -3, 24]
    - [1, 0, 0, -1152, 25, 30]
    - [-1, 0, 0, 1920, 26, 30]
    - [0, 1, 0, -1280, 27, 30]
    - [0, -1, 0, 1792, 28, 30]
    - [0, 0, 1, 0, 29, 30]
    - [0, 0, -1, 256, -4, 30]
    - [1, 0, 0, -1536, 31, 0]
    - [-1, 0, 0, 2560, 32, 0]
    - [0, 1, 0, -2048, 33, 0]
    - [0, -1, 0, 3072, 34, 0]
    - [0, 0, 1, 0, 35, 0]
    - [0, 0, -1, 256, -5, 0]
  visible: [[0, 1, 2], [0, 1, 2, 3, 4], [0, 1, 2, 3, 4], [1, 2, 3, 4], [1, 2, 3, 4]]
x-darkmod:
  entities: 12
  ai: 4
  ai_by_def: 0
  ai_by_name: 4
  ai_with_patrol: 1
  path_corners: 3
  player_starts: 1
  with_interleave_keys: 0
  with_lod_keys: 0
  may_go_dormant: 0
  dangling_targets: 0
