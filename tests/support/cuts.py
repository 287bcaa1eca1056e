"""What an interrupted write, wipe or copy leaves of an object."""

FILLS = (b"\x00", b"\xff")


def cut_short(new, old, at):
    """`new` written over `old` as far as byte `at`: from the start, and from the end."""
    return new[:at] + old[at:], old[:at] + new[at:]


def leftovers(new, olds, places):
    """Each mixture that is neither object, with fill or one of `olds` under the write."""
    for old in (*(fill * len(new) for fill in FILLS), *olds):
        for at in places:
            yield from (one for one in cut_short(new, old, at) if one not in (new, *olds))
