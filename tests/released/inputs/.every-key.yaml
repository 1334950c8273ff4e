lodlint: 1
fail_on: warning
x-owner: level design
rules:
  flag-ignored: "off"
  schedule-gap: note
  never-frozen: {severity: error, min_ai: 50, meters: 1500}
exclude: [mansion/, "*.bak.yaml"]
ignore:
  - {rule: interleave-range, file: mistakes/mission.yaml, reason: Kept as an example.}
  - {rule: unknown-key, reason: Kept as an example.}
missions:
  - match: outpost/mission.yaml
    with: [budget.yaml]
    set: [think.max_frames=31]
    recordings: [outpost/path.csv]
    camera: raider
    column: [time=time]
    decimal: point
    yaw_zero: north
    up: z
    time_unit: s
  - match: darkmod
    game_dir: darkmod
    map: counting_house
    difficulty: 1
    recordings: darkmod/walk.log
    time_step: 0.5
    eye_height: 68
