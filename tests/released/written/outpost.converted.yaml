lodlint: 1
name: Raid on Kestrel Outpost
frame_rate: 30
metric: ground
view: {distance: 1800}
activation: {distances: {character: 500, vehicle: 850, empty_vehicle: 250, prop: 50}}
think: {min_distance: 300, max_distance: 900, max_frames: 8}
groups:
  - {id: raiders, side: west}
  - {id: checkpoint, side: east, dynamic: true}
  - {id: gate_guard, side: east, dynamic: true}
  - {id: garrison, side: east, dynamic: true}
  - {id: command_post, side: east, dynamic: true}
  - id: fence_patrol
    side: east
    dynamic: true
    route: {loop: true, points: [[90, -70], [90, 90], {position: [-90, 90], wait: 20}, [-90, -70]]}
  - id: road_patrol
    side: east
    dynamic: true
    route: {speed: 8, loop: true, points: [{position: [-1150, 1250], wait: 30}, {position: [-120, 160], wait: 30}]}
  - {id: relay_guard, side: east, dynamic: true}
  - id: ridge_patrol
    side: east
    dynamic: true
    route: {loop: true, points: [[1250, 1050], {position: [1080, 820], wait: 15}]}
  - {id: village_militia, side: east, dynamic: true}
  - {id: reserve_armour, side: east, dynamic: true}
  - {id: mortar_team, side: east, traits: [artillery]}
entities:
  - {id: raider, group: raiders, playable: true, position: [0, -2200]}
  - {id: checkpoint_corporal, group: checkpoint, position: [12, -1250]}
  - {id: checkpoint_rifleman, group: checkpoint, position: [-8, -1246]}
  - {id: checkpoint_gunner, group: checkpoint, position: [18, -1238]}
  - {id: checkpoint_lookout, group: checkpoint, position: [-24, -1262]}
  - {id: checkpoint_jeep, kind: empty_vehicle, dynamic: true, position: [26, -1228]}
  - {id: checkpoint_barrier, kind: prop, dynamic: true, position: [2, -1256]}
  - {id: gate_corporal, group: gate_guard, position: [6, -62]}
  - {id: gate_rifleman, group: gate_guard, position: [-6, -62]}
  - {id: tower_east, group: gate_guard, position: [58, -55]}
  - {id: tower_west, group: gate_guard, position: [-58, -55]}
  - {id: garrison_sergeant, group: garrison, position: [-30, 20]}
  - {id: garrison_medic, group: garrison, position: [-34, 26]}
  - {id: garrison_gunner, group: garrison, position: [-26, 28]}
  - {id: garrison_grenadier, group: garrison, position: [-40, 16]}
  - {id: garrison_marksman, group: garrison, position: [-44, 32]}
  - {id: garrison_mechanic, group: garrison, position: [36, -20]}
  - {id: garrison_cook, group: garrison, position: [-12, 44]}
  - {id: garrison_clerk, group: garrison, position: [-8, 38]}
  - {id: captain, group: command_post, position: [20, 36], cost: 90}
  - {id: signaller, group: command_post, position: [23, 39]}
  - {id: orderly, group: command_post, position: [17, 31]}
  - {id: fence_leader, group: fence_patrol, position: [-90, -70]}
  - {id: fence_rifleman, group: fence_patrol, position: [-93, -73]}
  - {id: fence_handler, group: fence_patrol, position: [-96, -70]}
  - {id: fuel_truck, kind: empty_vehicle, dynamic: true, position: [42, -28]}
  - {id: cargo_truck, kind: empty_vehicle, dynamic: true, position: [48, -18]}
  - {id: staff_car, kind: empty_vehicle, dynamic: true, position: [30, 28]}
  - {id: generator, kind: prop, dynamic: true, position: [8, 50]}
  - {id: ammo_crate, kind: prop, dynamic: true, position: [-20, -8]}
  - {id: fuel_drums, kind: prop, dynamic: true, position: [52, -32]}
  - {id: map_table, kind: prop, dynamic: true, position: [21, 34]}
  - {id: flagpole, kind: prop, position: [0, 0]}
  - {id: patrol_driver, group: road_patrol, rides: patrol_truck, seat: driver}
  - {id: patrol_gunner, group: road_patrol, rides: patrol_truck, seat: gunner}
  - {id: patrol_rifleman, group: road_patrol, rides: patrol_truck}
  - {id: patrol_truck, kind: vehicle, group: road_patrol, position: [-120, 160]}
  - {id: relay_sergeant, group: relay_guard, position: [1150, 900]}
  - {id: relay_technician, group: relay_guard, position: [1156, 906]}
  - {id: relay_rifleman, group: relay_guard, position: [1138, 888]}
  - {id: relay_marksman, group: relay_guard, position: [1170, 880]}
  - {id: ridge_leader, group: ridge_patrol, position: [1080, 820]}
  - {id: ridge_rifleman, group: ridge_patrol, position: [1077, 816]}
  - {id: relay_mast, kind: prop, dynamic: true, position: [1160, 910]}
  - {id: militia_leader, group: village_militia, position: [-1200, 1300]}
  - {id: militia_gunner, group: village_militia, position: [-1212, 1308]}
  - {id: militia_scout, group: village_militia, position: [-1164, 1270]}
  - {id: militia_rifleman, group: village_militia, position: [-1230, 1284]}
  - {id: militia_grenadier, group: village_militia, position: [-1190, 1330]}
  - {id: militia_medic, group: village_militia, position: [-1206, 1322]}
  - {id: tank_driver, group: reserve_armour, rides: tank, seat: driver}
  - {id: tank_gunner, group: reserve_armour, rides: tank, seat: gunner}
  - {id: tank, kind: vehicle, group: reserve_armour, position: [-1290, 1380]}
  - {id: tractor, kind: empty_vehicle, dynamic: true, position: [-1240, 1340]}
  - {id: market_stall, kind: prop, dynamic: true, position: [-1198, 1312]}
  - {id: mortar_gunner, group: mortar_team, position: [300, 1900]}
  - {id: mortar_loader, group: mortar_team, position: [303, 1902]}
