"""Reports whatever tells apart runs that differ in their secrets alone."""

from mupq.model.a72 import machine as a72

# What the public function and the wipe itself may leave: pointers, and the caller's registers.
ENTRY_FRAME_BYTES = 160
AARCH64_ENTRY_FRAME_BYTES, AARCH64_UNOPTIMISED_ENTRY_FRAME_BYTES = 224, 352
MARGIN_BYTES = 256


def traced(calls, offset=1):
    calls.offset, calls.trace = offset, True
    return calls


def findings(calls, groups, optimised=True):
    """Each secret-dependent branch, address or operand, and each secret left behind."""
    found = []
    wide = AARCH64_ENTRY_FRAME_BYTES if optimised else AARCH64_UNOPTIMISED_ENTRY_FRAME_BYTES
    entry_frame = wide if isinstance(calls.machine, a72.Machine) else ENTRY_FRAME_BYTES
    for name, (first, *others) in groups:
        # Later calls may hide a wipe that is too shallow, by overwriting with public data.
        if any(first.leftovers[: max(first.stack - entry_frame, 0)]):
            found.append(f"{name}: the wipe stops short of the {first.stack} bytes of stack used")
        if first.stack > entry_frame and first.margin is not None and first.margin < MARGIN_BYTES:
            found.append(f"{name}: the wipe covers only {first.margin} bytes for an interrupt")
        for other in others:
            if where := calls.machine.first_difference(first.trace, other.trace):
                found.append(f"{name}: secret-dependent {where}")
            pairs = enumerate(zip(first.leftovers, other.leftovers, strict=False))
            if left := [at for at, (a, b) in pairs if a != b]:
                found.append(
                    f"{name}: {len(left)} secret-dependent bytes stay behind, {left[0]} to"
                    f" {left[-1]} bytes above the bottom of {first.stack} bytes of stack"
                )
    return found
