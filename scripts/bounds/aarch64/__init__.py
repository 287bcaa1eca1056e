"""The meaning of AArch64 and Neon instructions, for the same algebra and claims as on Thumb."""
