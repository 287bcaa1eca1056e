"""The Cortex-M55: QEMU runs the code, as Unicorn has no Helium, and a plugin prices it."""

# The MPS3 has no memory at the other machines' places for code and constants.
CODE, READONLY, MAILBOX = 0x0100_0000, 0x2100_0000, 0x2110_0000
