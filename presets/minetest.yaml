assumptions:
  - >-
    The preset minetest was checked against a run of Minetest 5.6.1 with the server's defaults, one
    player and entities that stand still on flat ground. Every block is taken to need loading
    before it starts.
# The engine's view is 10% wider than the client's, which is about 102 degrees by default.
view: {zoom: 0.675}
frame_rate: 11.08               # as logged, with dedicated_server_step 0.09
default_policy: {character: minetest, vehicle: minetest, empty_vehicle: minetest, prop: minetest}
policies:
  - id: minetest
    poll: 2                     # active_block_mgmt_interval
    cell: 16                    # a map block
    cell_origin: [-0.5, -0.5, -0.5]
    enter_delay: 1              # one more decision, while the block is loaded
    body: sphere
    bands:
      # active_block_range 4, where distances in blocks are rounded down; and
      # active_object_send_range_blocks 8.
      - {id: stepped, within: 79.9, within_in_view: 128, every: 0}
      - {id: inactive, state: frozen}
