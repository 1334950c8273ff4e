# An overlay for --with, from lodlint tune at zoom 1.
# The mean modelled cost of a frame of a made-up tour goes from 117 to 81.9 us (-30.2%).
lodlint: 1
activation: {distances: {character: 300, vehicle: 850}}
