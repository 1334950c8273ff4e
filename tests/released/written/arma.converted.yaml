lodlint: 1
name: Ridge Road
assumptions:
  - "Objects without a crew are guessed to be 1 empty vehicle and 2 props; --with can set an entity's kind."
  - "Groups go straight between waypoints, at normal speed 3 m/s on foot, 12 driving and 50 flying; --with can set a group's route.speed."
  - "Not applied, as it depends on a condition, a variable or the machine: setDynamicSimulationDistance at scripts/simulation.sqf:6; --with can set activation.distances."
  - "Not applied, as it depends on a condition, a variable or the machine: enableDynamicSimulation at mission.sqm:307; --with can set dynamic."
x-arma: {version: 54, waypoints: 5, logics: 0, playable_logics: 0, logic_groups: 0, layers: 3, triggers: 1, markers: 0}
game: arma3
metric: ground
view: {distance: 1800}
activation: {distances: {character: 850, vehicle: 900}}
enemies: [[west, east], [west, independent], [east, independent]]
think: {max_frames: 1}
streaming: {enabled: false}
groups:
  - {id: "1", side: west, leader: "2", editor: {layer: Landing}}
  - id: "7"
    side: east
    leader: "9"
    dynamic: true
    editor: {name: sentries, layer: Checkpoint}
    route: {speed: 1.4, points: [[3120, 3990, 166], {position: [3010, 4030, 158], wait: 20}], loop: true, loop_to: 0}
  - id: "15"
    side: east
    leader: "16"
    dynamic: true
    x-dynamic-in-editor: false
    traits: [waits_for_trigger]
    editor: {name: reserve, layer: Reserve}
    route: {speed: 12, points: [[4200, 3900, 212]]}
entities:
  - id: "2"
    kind: character
    group: "1"
    position: [2010.5, 2720.25, 4.2]
    playable: true
    editor: {name: lead, class: B_Soldier_TL_F, layer: Landing}
  - id: "3"
    kind: character
    group: "1"
    position: [2013, 2716, 4.1]
    playable: true
    editor: {class: B_medic_F, layer: Landing}
  - id: "4"
    kind: empty_vehicle
    position: [2020, 2730, 4.6]
    dynamic: true
    editor: {class: B_Quadbike_01_F, layer: Landing}
  - {id: "5", kind: prop, position: [2006, 2725, 4.3], editor: {name: supplies, class: Box_NATO_Ammo_F, layer: Landing}}
  - {id: "8", kind: character, group: "7", position: [3050, 3910, 162], editor: {class: O_Soldier_F, layer: Checkpoint}}
  - id: "9"
    kind: character
    group: "7"
    position: [3055, 3914, 162.4]
    editor: {class: O_Soldier_SL_F, layer: Checkpoint}
  - id: "13"
    kind: prop
    position: [3047, 3905, 162]
    simulated: false
    traits: [simple_object]
    editor: {class: Land_BagBunker_Small_F, layer: Checkpoint}
  - {id: "16", kind: character, group: "15", rides: "20", seat: driver, editor: {class: O_Soldier_F, layer: Reserve}}
  - {id: "17", kind: character, group: "15", rides: "20", seat: gunner, editor: {class: O_Soldier_F, layer: Reserve}}
  - id: "20"
    kind: vehicle
    group: "15"
    position: [4270, 3860, 216]
    editor: {name: ifrit, class: O_MRAP_02_hmg_F, layer: Reserve}
