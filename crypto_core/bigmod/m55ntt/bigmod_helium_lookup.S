/* The table lookup of a private exponentiation: the sum of every entry times 0 or 1. */
#include "bigmod_helium_params.h"

#if HELIUM_SERVES_SET
#include "bigmod_helium.inc"

    .equ ENTRIES, 1 << HELIUM_WINDOW_BITS
    .equ SLICE_BYTES, 6 * 16        @ of each entry, in one sweep of the table

out    .req r0
table  .req r1
wanted .req r2                      @ a 1 at the entry's place
slices .req r3
rest   .req r4                      @ its bits from this entry's on
chosen .req r5

@ void helium_lookup(arith_value *out, const arith_value table[ENTRIES], uint32_t index)
@ in: index < ENTRIES, which is at most 32    out: out = table[index]
@ secret: table, index
function BIGMOD_NAME(helium_lookup)
    push {r4, r5, lr}
    vpush {d8-d13}
    movs r3, #1
    lsl wanted, r3, wanted
    movs slices, #POLYNOMIAL_BYTES / SLICE_BYTES
1:  .irp sum, q0, q1, q2, q3, q4, q5
        vmov.i32 \sum, #0
    .endr
    mov rest, wanted
    mov lr, #ENTRIES
    dls lr, lr
2:  and chosen, rest, #1
    .irp sum, q0, q1, q2, q3, q4, q5
        vldrw.u32 q6, [table], #16
        vmla.s32 \sum, q6, chosen
    .endr
    lsrs rest, #1
    add table, table, #POLYNOMIAL_BYTES - SLICE_BYTES
    le lr, 2b
    .irp sum, q0, q1, q2, q3, q4, q5
        vstrw.32 \sum, [out], #16
    .endr
    sub table, table, #ENTRIES * POLYNOMIAL_BYTES
    adds table, #SLICE_BYTES
    subs slices, #1
    bne 1b
    vpop {d8-d13}
    pop {r4, r5, pc}
end_function BIGMOD_NAME(helium_lookup)

#else
#include "stack_note.inc"
#endif
