"""A model of Cortex-M0, M3 and M4 cores and of three chips, with modelled cycle counts."""
