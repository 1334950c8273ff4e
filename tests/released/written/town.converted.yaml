lodlint: 1
schedule_lod: {full_distance: 400, simplified_distance: 450, hysteresis: true}
locations:
  - {id: square, position: [0, 0]}
  - {id: bakery, position: [45, 20], activities: [bake, sell]}
  - {id: cottages, position: [70, 75], activities: [sleep, eat]}
  - {id: inn, position: [-40, 30], activities: [serve, eat, sleep]}
  - {id: forge, position: [-55, -35], activities: [smith]}
  - {id: gate, position: [0, -110], activities: [watch]}
  - {id: bridge, position: [90, -40]}
  - {id: mill, position: [170, -60], activities: [grind, sleep]}
links:
  - [square, bakery]
  - [bakery, cottages]
  - [square, inn]
  - [square, forge]
  - [square, gate]
  - [forge, gate]
  - [square, bridge]
  - [bridge, mill]
schedules:
  - id: baker
    blocks:
      - {from: "21:00", to: "04:00", location: cottages, activity: sleep}
      - {from: "04:00", to: "21:00", location: bakery, activity: bake}
      - {from: "07:00", to: "09:00", location: square, activity: sell, priority: 1}
  - id: smith
    blocks:
      - {from: "23:00", to: "06:30", location: cottages, activity: sleep}
      - {from: "06:30", to: "19:00", location: forge, activity: smith}
      - {from: "19:00", to: "23:00", location: inn, activity: eat}
  - id: miller
    blocks:
      - {from: "20:00", to: "06:00", location: mill, activity: sleep}
      - {from: "06:00", to: "20:00", location: mill, activity: grind}
      - {from: "07:30", to: "10:00", location: square, activity: trade, priority: 1}
  - id: innkeeper
    blocks:
      - {from: "01:00", to: "08:00", location: inn, activity: sleep}
      - {from: "08:00", to: "01:00", location: inn, activity: serve}
  - id: night_watch
    blocks:
      - {from: "20:00", to: "07:00", location: gate, activity: watch}
      - {from: "07:00", to: "20:00", location: cottages, activity: sleep}
requests:
  - id: walks-to-market
    schedule: miller
    time: "07:30"
    location: mill
    player_distance: 40
    expect: {mode: full, command: navigate, target: square}
  - id: works-when-there
    schedule: smith
    time: "12:00"
    location: forge
    player_distance: 449
    expect: {mode: full, command: activity, target: forge}
  - id: skips-the-walk-home
    schedule: baker
    time: "21:00"
    location: bakery
    player_distance: 450
    expect: {mode: simplified, command: teleport, target: cottages}
  - id: holds-past-midnight
    schedule: night_watch
    time: "02:00"
    location: gate
    player_distance: 900
    expect: {mode: simplified, command: hold, target: gate}
name: Market day in Alderford
frame_rate: 30
clock: {start: "05:50", scale: 20}
entities:
  - {id: traveller, playable: true, position: [0, -900]}
  - {id: marta, schedule: baker, location: bakery}
  - {id: apprentice, schedule: baker, location: bakery, speed: 1.8}
  - {id: osric, schedule: smith, location: cottages}
  - {id: striker, schedule: smith, location: cottages, speed: 1.6}
  - {id: old_wen, schedule: miller, location: mill, speed: 1.0}
  - {id: tilda, schedule: innkeeper, location: inn}
  - {id: pot_boy, schedule: innkeeper, location: inn}
  - {id: hobb, schedule: night_watch, location: gate}
  - {id: garrick, schedule: night_watch, location: gate}
  - id: bell_tower
    kind: prop
    position: [10, 15]
    size: 9
    memory: "24 MiB"
    levels: [{distance: 150, memory: "3 MiB"}, {distance: 500, memory: "400 KiB"}]
  - id: mill_wheel
    kind: prop
    position: [175, -66]
    size: 5
    memory: "8 MiB"
    levels: [{distance: 120, memory: "1 MiB"}]
  - {id: well, kind: prop, position: [-4, 3], size: 2, memory: "2 MiB"}
  - {id: bread_stall, kind: prop, position: [12, -6], size: 2.5, memory: "3 MiB", asset: stall}
  - {id: flour_stall, kind: prop, position: [-12, -8], size: 2.5, memory: "3 MiB", asset: stall}
