"""The Cortex-M55, M7 and M33: QEMU runs the code, and a plugin prices each instruction."""

# The MPS3 has no memory at the other machines' places for code and constants.
CODE, READONLY, MAILBOX = 0x0100_0000, 0x2100_0000, 0x2110_0000
CORES = ("m55", "m7", "m33")  # in the order of pipeline.h
