"""What the tests share that hold a walker against an emulator, a few instructions at a time."""

from mupq.model.image import RAM
from scripts.bounds.forms import centred, unknown

SIZE, AT = 112, RAM + 0x2_0000


def each(names, *shapes):
    return [f"{name} {shape}" for name in names.split() for shape in shapes]


def fill(walker, generator, width, share):
    """Lanes of `width` bits, of which that share are unknown; gives the bytes of their samples."""
    data, edge = b"", 1 << width - 1
    for at in range(AT, AT + SIZE, width // 8):
        value = generator.choice([0, 1, -1, edge - 1, -edge, *[generator.getrandbits(width)] * 5])
        value = centred(value, 2 * edge)
        word = (
            unknown(-edge, edge - 1, 0, value) if generator.random() < share else value % (2 * edge)
        )
        walker.cpu.memory.store(at, width // 8, word)
        data += value.to_bytes(width // 8, "little", signed=True)
    return data
