assumptions:
  - >-
    The preset minetest-no-cone was checked against runs of Minetest 5.6.1 in which only
    active_block_range counted, with one player and entities that stand still on flat ground.
frame_rate: 11.08               # as logged, with dedicated_server_step 0.09
default_policy: {character: minetest, vehicle: minetest, empty_vehicle: minetest, prop: minetest}
policies:
  - id: minetest
    poll: 2                     # active_block_mgmt_interval
    cell: 16                    # a map block
    cell_origin: [-0.5, -0.5, -0.5]
    bands:
      # active_block_range 4, where distances in blocks are rounded down.
      - {id: stepped, within: 79.9, every: 0}
      - {id: inactive, state: frozen}
