# An overlay for --with, from lodlint tune at zoom 1.
# The mean modelled cost of a frame of a made-up tour goes from 385 to 260 us (-32.3%).
lodlint: 1
activation: {distances: {character: 290, vehicle: 810}, moving_multiplier: 1.1}
think: {max_distance: 810, max_frames: 30}
