"""Numbers as limbs, by definition, and kernels that are run on them."""

from functools import cache

from mupq.library import Build
from tests.support.machines import machine_for


def number(limbs, bits):
    return sum(limb << bits * i for i, limb in enumerate(limbs))


def unsigned_limbs(value, bits, count):
    return [value >> bits * i & (1 << bits) - 1 for i in range(count)]


def signed_limbs(value, bits, count):
    """Modulo 2^(bits * count), each from -2^(bits - 1) up."""
    half = 1 << bits - 1
    raised = unsigned_limbs(value + number([half] * count, bits), bits, count)
    return [limb - half for limb in raised]


@cache
def _machine(variant, kernels):
    return machine_for(Build(variant, scheme="bigmod"), *kernels)


def machine_with(variant, *kernels):
    machine = _machine(variant, kernels)
    machine.free_buffers()
    return machine
