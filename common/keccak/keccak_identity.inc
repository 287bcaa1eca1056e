/* The two symbols of keccak_identity.h, for the backends in Thumb assembly. */
#include "keccak_identity.h"

@ Stands beside the permutation.
.macro keccak_is_linked
function SABER_KECCAK_IS_LINKED
    bx lr
    .p2align 2
    .word SABER_KECCAK_LANES_ARE_LINKED
end_function SABER_KECCAK_IS_LINKED
.endm

@ Stands beside the routines that move lanes.
.macro keccak_lanes_are_linked
function SABER_KECCAK_LANES_ARE_LINKED
    .global saber_archives_differ_in_KECCAK_or_CORE
saber_archives_differ_in_KECCAK_or_CORE:
    bx lr
end_function SABER_KECCAK_LANES_ARE_LINKED
.endm
