assumptions:
  - >-
    The preset dac was only read from the source of DAC for Arma. No run was checked. It decides
    every 3 s, where the script waits 2 to 4, and takes a reduced group as gone.
default_policy: {group: dac, character: dac, vehicle: dac}
policies:
  - id: dac
    poll: 3
    bands:
      - {id: built, within: 800, leave: 850}
      - {id: reduced, state: absent}
