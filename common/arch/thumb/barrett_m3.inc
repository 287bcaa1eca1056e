/* Barrett multiplication from MUL and MLA, which take the same time for all operands, and the
 * two-layer passes over 256 words that transforms of secrets make of it. The register q holds Q.
 *
 * A factor is three words (`short_factor` in scripts/tables/barrett.py): w; whole, which is
 * round(w * 2^15 / Q); and mixed = part - whole * 2^15, where part is what `whole` left over, in
 * units of 2^-15. With a = high * 2^15 + low, the quotient a * w / Q is close to
 *
 *     high * whole + (high * part + low * whole) / 2^15.
 *
 * The bracket equals a * whole + high * mixed, so `low` is never needed. Those two products wrap,
 * but their sum is within 3 * 2^29. The remainder is within 1.5 Q + |a| Q / 2^31, for every a. */
#include "radix4.inc"

w     .req r7
whole .req r8
mixed .req r9
stop  .req r10                          @ `data` at the end of the pass
edge  .req r11                          @ and at the end of this block's first quarter
row   .req lr

.macro load_factor index
    ldr w, [row, #12 * \index]
    ldr whole, [row, #12 * \index + 4]
    ldr mixed, [row, #12 * \index + 8]
.endm

@ result = a * w modulo Q. Clobbers a and u; `result` is not a.
.macro times_factor result, a
    asr.w \result, \a, #15
    mul u, \a, whole
    mla u, \result, mixed, u
    mul \result, \result, whole
    add \result, \result, u, asr #15
    mul \a, \a, w
    mls \result, \result, q, \a
.endm

@ Runs `layers` on each column of each block of 4 * stride bytes, with the block's three factors
@ at `row` and the first of them loaded. Leaves `data` where it was, and `row` past the last used.
.macro pass layers, stride
    .if \stride == 4
1:      column ldr, 0, 4
        load_factor 0
        \layers
        column str, 0, 4
        add.w data, data, #16
    .else
1:      add.w edge, data, #\stride
2:      two_columns \layers, \stride
        cmp.w data, edge
        bne.w 2b
        add.w data, data, #3 * \stride
    .endif
    add.w row, row, #36
    cmp.w data, stop
    bne.w 1b
    sub.w data, data, #1024
.endm

.macro two_columns layers, stride
    load_factor 0
    column ldr, 0, \stride
    \layers
    column str, 0, \stride
    add.w data, data, #8                @ also keeps the next load from waiting for a store
    load_factor 0
    column ldr, -4, \stride
    \layers
    column str, -4, \stride
.endm
