// From lodlint tune at zoom 1, for initServer.sqf. It has not been run in the game.
// The mean modelled cost of a frame of a made-up tour goes from 117 to 81.9 us (-30.2%).
"Group" setDynamicSimulationDistance 300; // was 850
"Vehicle" setDynamicSimulationDistance 850; // was 900
