assumptions:
  - >-
    The preset unreal-mass was only read from the source of Unreal Engine 5's Mass simulation LOD,
    with variable ticking on. No run was checked.
default_policy: {character: mass, vehicle: mass, empty_vehicle: mass, prop: mass}
policies:
  - id: mass
    bands:
      # LODDistance, LODMaxCount and TickRates. A band after the first is entered a tenth of its
      # width late.
      - {id: high, within: 50, cap: 100, every: 0}
      - {id: medium, within: 95, leave: 100, cap: 200, every: 0.5}
      - {id: low, within: 280, leave: 300, cap: 300, every: 1}
      - {id: "off", every: 1.5}
