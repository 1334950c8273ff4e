# An overlay for --with, from lodlint tune at zoom 1.
# The mean modelled cost of a frame of a made-up tour goes from 535 to 405 us (-24.2%).
lodlint: 1
think: {max_distance: 1410, max_frames: 30}
