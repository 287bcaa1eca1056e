"""Lists of integers as arrays in a machine's memory. `code` is a type of the struct module."""

import struct

N = 256  # the coefficients of a polynomial, in every lattice scheme


def to_bytes(code, values):
    """A value that does not fit the type is an error."""
    values = list(values)
    return struct.pack(f"<{len(values)}{code}", *values)


def from_bytes(code, data):
    return [value for (value,) in struct.iter_unpack(f"<{code}", data)]


def low_bits(values, bits):
    return [value % (1 << bits) for value in values]


def halfwords(values):
    return to_bytes("H", low_bits(values, 16))


def words(values):
    return to_bytes("I", low_bits(values, 32))


def paired(values, shift=16):
    """Each two neighbours as the number low + 2^shift high."""
    return [low + (high << shift) for low, high in zip(values[::2], values[1::2], strict=True)]


def lane_order(values):
    """Each four to or from the order 0, 2, 1, 3."""
    return [values[at + k] for at in range(0, len(values), 4) for k in (0, 2, 1, 3)]


def put(machine, code, values, offset=0):
    return machine.put(to_bytes(code, values), offset)


def get(machine, code, address, count=N):
    return from_bytes(code, machine.get(address, count * struct.calcsize(f"<{code}")))


def call_on(machine, symbol, code, *arguments):
    """Pass lists as arrays; return the first as the kernel left it."""
    placed = [put(machine, code, one) if isinstance(one, list) else one for one in arguments]
    machine.call(symbol, *placed)
    result = get(machine, code, placed[0], len(arguments[0]))
    machine.free_buffers()
    return result
