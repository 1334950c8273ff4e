# A traveller comes up the south road at dawn, waits in the square for the market and moves on.
lodlint: 1
name: Market day in Alderford
include: [town.contract.json]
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

  - {id: bell_tower, kind: prop, position: [10, 15], size: 9, memory: 24 MiB,
     levels: [{distance: 150, memory: 3 MiB}, {distance: 500, memory: 400 KiB}]}
  - {id: mill_wheel, kind: prop, position: [175, -66], size: 5, memory: 8 MiB,
     levels: [{distance: 120, memory: 1 MiB}]}
  - {id: well, kind: prop, position: [-4, 3], size: 2, memory: 2 MiB}
  - {id: bread_stall, kind: prop, position: [12, -6], size: 2.5, memory: 3 MiB, asset: stall}
  - {id: flour_stall, kind: prop, position: [-12, -8], size: 2.5, memory: 3 MiB, asset: stall}
