/* The transform modulo 12289: two passes of three layers, with Cooley-Tukey butterflies both ways.
 * A layer adds at most NTT_HALF, so nothing needs reducing between them. */
#include "bigmod_passes.inc"
#include "bigmod_residues.inc"

q       .req r12
rounder .req lr

@ Multiplies the registers x\n by a twiddle, and leaves the reduction to their butterflies.
.macro twiddle offset, registers:vararg
    ldr.w t, [table, #\offset]
    .irp n, \registers
        mul x\n, x\n, t
    .endr
.endm

.macro butterfly a, b
    plantard_reduce t, x\b
    sub.w x\b, x\a, t, asr #16
    add.w x\a, x\a, t, asr #16
.endm

@ A butterfly whose twiddle is 1 if the layers are `cyclic`.
.macro leading_butterfly cyclic, a, b
    .if \cyclic
        sum_and_difference x\a, x\b
    .else
        butterfly \a, \b
    .endif
.endm

.macro three_layers cyclic
    .if !\cyclic
        twiddle 0, 4, 5, 6, 7
    .endif
    leading_butterfly \cyclic, 0, 4
    leading_butterfly \cyclic, 1, 5
    leading_butterfly \cyclic, 2, 6
    leading_butterfly \cyclic, 3, 7
    .if !\cyclic
        twiddle 4, 2, 3
    .endif
    twiddle 8, 6, 7
    leading_butterfly \cyclic, 0, 2
    leading_butterfly \cyclic, 1, 3
    butterfly 4, 6
    butterfly 5, 7
    .if !\cyclic
        twiddle THIRD_LAYER, 1
    .endif
    twiddle THIRD_LAYER+4, 3
    twiddle THIRD_LAYER+8, 5
    twiddle THIRD_LAYER+12, 7
    leading_butterfly \cyclic, 0, 1
    butterfly 2, 3
    butterfly 4, 5
    butterfly 6, 7
.endm

.macro turn stride, cyclic, order:vararg
    load_eight \stride, \order
    three_layers \cyclic
    store_eight \stride, \order
.endm

#define NATURAL 0, 1, 2, 3, 4, 5, 6, 7
#define REVERSED 0, 4, 2, 6, 1, 5, 3, 7

@ void bigmod_ntt_forward(int32_t a[192], size_t part)
@ Each row becomes the remainder modulo x^3 - its root.
@ in: |a| <= 1024 + NTT_HALF    out: |a| <= NTT_FORWARD    secret: a
function bigmod_ntt_forward
    enter_kernel
    load_prime
    cmp.w r1, #0
    entry_of table, bigmod_ntt_twiddles, r1, 2*THIRD_LAYER
    beq.w 3f
    over_all_columns turn BLOCK, 0, NATURAL
    b.w 4f
3:  over_all_columns turn BLOCK, 1, NATURAL
4:  add.w table, table, #TWIDDLES
    over_eight BLOCK, TWIDDLES, turn ROW, 0, NATURAL
    leave_kernel
end_function bigmod_ntt_forward

@ void bigmod_ntt_inverse(int32_t a[192])
@ The inverse for part 0, times 64. In another part, row j also comes out times the first row's root
@ to the power j. The CRT removes both.
@ in: |a| <= NTT_HALF    out: |a| <= NTT_INVERSE    secret: a
function bigmod_ntt_inverse
    enter_kernel
    load_prime
    ldr.w table, =bigmod_ntt_inverse_twiddles
    over_eight BLOCK, 0, turn ROW, 1, REVERSED
    over_eight ROW, TWIDDLES, turn BLOCK, 0, REVERSED
    leave_kernel
end_function bigmod_ntt_inverse
