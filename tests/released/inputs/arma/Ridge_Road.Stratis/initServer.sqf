[] execVM "scripts\simulation.sqf";
