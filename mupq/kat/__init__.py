"""NIST known answers: their generator, their files, and running them on a device."""
