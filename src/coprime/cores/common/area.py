"""The weights of `elut`, the area measure that the planners and the synthesis reports share."""

LUTS_PER_DSP = 409.6
LUTS_PER_BRAM18 = 464.8
