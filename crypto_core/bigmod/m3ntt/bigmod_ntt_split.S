/* From limbs to pieces. A piece is one part modulo 12289, and then modulo 65537. Numbers of 384
 * limbs take two pieces, and one more layer here. */
#include "bigmod_passes.inc"
#include "bigmod_residues.inc"

q       .req r12
rounder .req lr

@ void bigmod_ntt_widen(int32_t piece[384], const int16_t a[192])
@ Copies the limbs for both primes.
@ in: |a| <= 1024    out: |piece| <= 1024    secret: a, piece
function bigmod_ntt_widen
    enter_kernel
    add.w r12, at, #PART
    mov.w end, r12
1:  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        ldrsh.w x\n, [r1, #2 * \n]
    .endr
    stm.w at!, {x0-x7}
    stm.w r12!, {x0-x7}
    add.w r1, r1, #16
    cmp.w at, end
    bne.w 1b
    leave_kernel
end_function bigmod_ntt_widen

@ The limbs \lo and \hi are 192 apart. x6 is NTT_I, and x7 is free.
.macro split_pair negacyclic, offset, lo, hi
    .if \negacyclic
        mul t, \hi, x6
        plantard_reduce t, t
        add.w x7, \lo, t, asr #16
        sub.w t, \lo, t, asr #16
        sum_and_difference \lo, \hi, 8
        str.w x7, [at, #\offset]
        str.w t, [at, #\offset + PIECE]
    .else
        sum_and_difference \lo, \hi
        str.w \lo, [at, #\offset]
        str.w \hi, [at, #\offset + PIECE]
    .endif
    str.w \lo, [at, #\offset + PART]
    str.w \hi, [at, #\offset + PIECE + PART]
.endm

.macro split negacyclic
    add.w end, at, #PART
1:  ldrsh.w x1, [r1, #2 * 192]
    ldrsh.w x3, [r1, #2 * 193]
    ldrsh.w x5, [r1, #2 * 194]
    ldrsh.w x4, [r1, #4]
    ldrsh.w x2, [r1, #2]
    ldrsh x0, [r1], #6
    split_pair \negacyclic, 0, x0, x1
    split_pair \negacyclic, 4, x2, x3
    split_pair \negacyclic, 8, x4, x5
    add.w at, at, #ROW
    cmp.w at, end
    bne.w 1b
.endm

@ void bigmod_ntt_split_cyclic(int32_t pieces[768], const int16_t a[384])
@ The remainders in parts 0 and 1.
@ in: |a| <= 1024    out: |pieces| <= 2048    secret: a, pieces
function bigmod_ntt_split_cyclic
    enter_kernel
    split 0
    leave_kernel
end_function bigmod_ntt_split_cyclic

@ void bigmod_ntt_split_negacyclic(int32_t pieces[768], const int16_t a[384])
@ The remainders in parts 2 and 3.
@ in: |a| <= 1024    out: |pieces| <= FNT_SPLIT    secret: a, pieces
function bigmod_ntt_split_negacyclic
    enter_kernel
    load_prime
    mov32 x6, NTT_I
    split 1
    leave_kernel
end_function bigmod_ntt_split_negacyclic
