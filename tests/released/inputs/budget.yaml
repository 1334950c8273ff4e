budget: {cost_us: 600, active: 20, thinks: 10}
