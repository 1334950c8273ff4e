# An overlay for --with, from lodlint tune at zoom 1.
# The mean modelled cost of a frame of a made-up tour goes from 307 to 307 us (-0.05%).
lodlint: 1
think: {min_distance: 290, max_distance: 290, max_frames: 30}
