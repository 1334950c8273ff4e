# An overlay for --with, from lodlint tune at zoom 1.
# The mean modelled cost of a frame of a made-up tour goes from 172 to 171 us (-0.4%).
lodlint: 1
think: {max_frames: 30}
