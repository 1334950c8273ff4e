if (hasInterface) then {
    setViewDistance 2500;
    setObjectViewDistance [1800, 100];
};
