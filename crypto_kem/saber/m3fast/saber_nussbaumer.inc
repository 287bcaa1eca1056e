/* The four-point step from which both directions of Nussbaumer's transform are built.
 *
 * In a ring Z[w]/(w^n + 1), the element i = w^(n/2) is a square root of -1, and coefficients j and
 * j + n/2 behave like a real and an imaginary part. A step takes one such pair from each of four
 * ring elements. Multiplying by a power of w only moves coefficients and flips signs: the moves go
 * into addresses and the signs into the choice of ADD or SUB, both at assembly time. */
#include "asm.inc"

    .cpu cortex-m3

@ The four elements X_k. Their transform Y_t = sum of X_k i^(tk) is r0, r1 for t = 0, up to r6, r7.
x0_re .req r0
x0_im .req r1
x2_re .req r2
x2_im .req r3
x1_re .req r4
x1_im .req r5
x3_im .req r6
x3_re .req r7

@ Invokes `action register, k` for each of the eight coefficients that a step moves, where X_k is
@ element k times w^(twist k), and `first` is the index of its real part. During each, .Lindex is
@ the coefficient of element k that is meant. Afterwards .Lminus_xk_part says if it is negated.
.macro each_coefficient action, n, twist, first
    .irp k, 0, 1, 2, 3
        both_parts \action, \k, \n, (\first-\twist*\k)
    .endr
.endm

.macro both_parts action, k, n, exponent
    one_coefficient \action, x\k\()_re, \k, \n, \exponent
    one_coefficient \action, x\k\()_im, \k, \n, (\exponent+\n/2)
.endm

.macro one_coefficient action, register, k, n, exponent
    .set .Lindex, (\exponent + 4 * \n) % \n
    .set .Lminus_\register, (\exponent + 4 * \n) / \n % 2
    \action \register, \k
.endm

.macro no_action register, k
.endm

@ (a, b) becomes (a + b, a - b), with b negated first if `minus`.
.macro butterfly a, b, minus
    .if \minus
        subs \a, \a, \b
        add.w \b, \a, \b, lsl #1
    .else
        adds \a, \a, \b
        sub.w \b, \a, \b, lsl #1
    .endif
.endm

@ (a, b) becomes (a + b, a - b), with the difference negated if `minus`.
.macro inverse_butterfly a, b, minus
    adds \a, \a, \b
    .if \minus
        rsb.w \b, \a, \b, lsl #1
    .else
        sub.w \b, \a, \b, lsl #1
    .endif
.endm

@ From X to Y. The registers of X_1 and X_3 carry the sign of X_1 into the second layer.
.macro forward_step
    butterfly x0_re, x2_re, .Lminus_x2_re
    butterfly x0_im, x2_im, .Lminus_x2_im
    butterfly x1_re, x3_re, (.Lminus_x1_re^.Lminus_x3_re)
    butterfly x1_im, x3_im, (.Lminus_x1_im^.Lminus_x3_im)
    butterfly x0_re, x1_re, .Lminus_x1_re           @ (X_0 + X_2) +- (X_1 + X_3)
    butterfly x0_im, x1_im, .Lminus_x1_im
    butterfly x2_re, x3_im, (.Lminus_x1_im^1)       @ (X_0 - X_2) +- i (X_1 - X_3)
    butterfly x2_im, x3_re, .Lminus_x1_re
.endm

@ From Y to 4 X, with the signs of the twist undone.
.macro inverse_step
    inverse_butterfly r0, r4, .Lminus_x1_re
    inverse_butterfly r1, r5, .Lminus_x1_im
    inverse_butterfly r3, r7, .Lminus_x1_re
    inverse_butterfly r2, r6, (.Lminus_x1_im^1)
    inverse_butterfly r0, r2, .Lminus_x2_re         @ (Y_0 + Y_2) +- (Y_1 + Y_3)
    inverse_butterfly r1, r3, .Lminus_x2_im
    inverse_butterfly r4, r7, (.Lminus_x1_re^.Lminus_x3_re)     @ (Y_0 - Y_2) -+ i (Y_1 - Y_3)
    inverse_butterfly r5, r6, (.Lminus_x1_im^.Lminus_x3_im)
.endm

@ Invokes `action` for the 64 steps in Z[y]/(y^16 + 1), in the order of saber_nussbaumer_residues.
.macro each_inner_step action
    .set .Lfirst, 0
    .rept 8
        .set .Ltwist, 0
        .rept 8
            \action
            .set .Ltwist, .Ltwist + 1
        .endr
        .set .Lfirst, .Lfirst + 1
    .endr
.endm

@ Between the two passes, data lie in blocks of 32 words: what the outer pass makes of one column,
@ step by step. Sets .Lin_block to the byte at which an inner step finds its coefficient .Lindex.
.macro locate_in_block
    .set .Lin_block, 64 * (.Ltwist % 2) + 32 * (.Lindex / 4 % 2) + 8 * (.Ltwist / 2)
    .set .Lin_block, .Lin_block + 4 * (.Lindex / 8)
.endm
