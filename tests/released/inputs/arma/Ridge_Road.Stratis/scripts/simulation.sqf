// The ridge is open ground, so infantry has to wake from further off than the editor says.
"Group" setDynamicSimulationDistance 850;
reserve enableDynamicSimulation true;

if (count allPlayers > 8) then {
    "Group" setDynamicSimulationDistance 600;
};
