/* What the Helium kernels of ML-KEM start with: the modulus, loops, and 12-bit unpacking.
 *
 * A polynomial is 256 signed halfwords in the standard's order, aligned to 4. Byte strings lie at any
 * address. */
#include "helium.inc"
#include "mlkem_helium_constants.inc"

@ Loads an immediate that only halfword lanes will see.
.macro halfword register, value
    movw \register, #(\value) & 0xffff
.endm

@ Runs what lies between this and `le lr, 1b` so many times.
.macro repeat count
    mov.w lr, #\count
    dls lr, lr
1:
.endm

@ The offsets 0, 3, 6 and so on.
.macro load_thirds vector, scratch
    address_of \scratch, mlkem_helium_thirds
    vldrb.u16 \vector, [\scratch]
.endm

@ Takes 24 bytes at `from`, and moves on. `even` has four bits of its neighbour above its own twelve.
.macro unpack12 even, odd, scratch, from, thirds
    vldrb.u16 \even, [\from, \thirds]
    adds \from, #1
    vldrb.u16 \odd, [\from, \thirds]
    adds \from, #1
    vldrb.u16 \scratch, [\from, \thirds]
    vsli.16 \even, \odd, #8
    adds \from, #22
    vshr.u16 \odd, \odd, #4
    vsli.16 \odd, \scratch, #4
.endm
