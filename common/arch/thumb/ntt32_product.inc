/* Products in the transform domain: 64 blocks, each modulo its own x^4 - zeta.
 *
 * Coefficient k of a block is the sum of a[i] * s[k - i mod 4], once every a[i] with i > k has
 * been multiplied by zeta. So the coefficients go from 3 down to 0, and one more a[i] is twisted
 * before each. A sum is 64 bits wide, starts from the running total, and is reduced once.
 *
 * The including file defines Q and Q_INV. */
#include "ntt32.inc"

    total   .req r0
    a_0     .req r1
    a_1     .req r2
    a_2     .req r3
    a_3     .req r4
    s_0     .req r5
    s_1     .req r6
    s_2     .req r7
    s_3     .req r8
    lo      .req r9
    odd     .req r10                @ the high word of coefficients 3 and 1
    even    .req r11                @ that of 2 and 0; each is scratch once it is stored
    q_inv   .req r12
    q       .req lr

@ No register is left for these, so they lie in the frame.
    .equ ZETAS_AT, 0                @ those of this turn
    .equ A_AT, 16
    .equ S_AT, 20
    .equ TABLE_AT, 24
    .equ END_AT, 28
    .equ FRAME, 36
    .equ COUNT_AT, FRAME + 36       @ the fifth argument

@ hi = the reduced sum of a_0 * w + a_1 * x + a_2 * y + a_3 * z, and of hi * 2^32 if `add`.
.macro coefficient hi, t, w, x, y, z, add
    .if \add
    smlal lo, \hi, a_0, \w
    .else
    smull lo, \hi, a_0, \w
    .endif
    smlal lo, \hi, a_1, \x
    smlal lo, \hi, a_2, \y
    smlal lo, \hi, a_3, \z
    ntt32_montgomery lo, \hi, q, q_inv, \t
.endm

@ Stores coefficient k from `done`, loads the total of k - 1 into `next`, and twists a[k].
.macro step k, a_k, done, next, add
    ldr.w lo, [sp, #ZETAS_AT + .Lblock_at / 4]
    .if \add
    ldr.w \next, [total, #.Lblock_at + 4 * \k - 4]
    .endif
    str.w \done, [total, #.Lblock_at + 4 * \k]
    smull lo, \a_k, \a_k, lo
    ntt32_montgomery lo, \a_k, q, q_inv, \done
.endm

@ One block. Its last store waits in `even` for the next loads.
.macro block add
    .if .Lblock_at
    ldr.w a_3, [sp, #A_AT]
    ldr.w s_3, [sp, #S_AT]
    .endif
    .if \add
    ldr.w odd, [total, #.Lblock_at + 12]
    .endif
    ldr.w a_0, [a_3, #.Lblock_at]
    ldr.w a_1, [a_3, #.Lblock_at + 4]
    ldr.w a_2, [a_3, #.Lblock_at + 8]
    ldr.w a_3, [a_3, #.Lblock_at + 12]
    ldr.w s_0, [s_3, #.Lblock_at]
    ldr.w s_1, [s_3, #.Lblock_at + 4]
    ldr.w s_2, [s_3, #.Lblock_at + 8]
    ldr.w s_3, [s_3, #.Lblock_at + 12]
    .if .Lblock_at
    str.w even, [total, #.Lblock_at - 16]
    .endif
    coefficient odd, even, s_3, s_2, s_1, s_0, \add
    step 3, a_3, odd, even, \add
    coefficient even, odd, s_2, s_1, s_0, s_3, \add
    step 2, a_2, even, odd, \add
    coefficient odd, even, s_1, s_0, s_3, s_2, \add
    step 1, a_1, odd, even, \add
    coefficient even, odd, s_0, s_3, s_2, s_1, \add
    .set .Lblock_at, .Lblock_at + 16
.endm

@ The body of a routine (total, a, s, first, count), up to the pop of r4-r11 and pc. Four blocks a
@ turn just fit the 1 KB that the STM32's flash accelerator caches. `zetas` is a table of
@ zeta * 2^32 for each block. The frame holds no coefficient.
.macro ntt32_product add, zetas
    push.w {r4-r11, lr}
    sub.w sp, sp, #FRAME
    ldr.w s_0, [sp, #COUNT_AT]
    ldr.w s_1, =\zetas
    mov a_3, r1
    mov s_3, r2
    add.w s_1, s_1, r3              @ a word for four coefficients
    add.w s_0, total, s_0, lsl #2
    str.w s_0, [sp, #END_AT]
    mov32 q, Q
    mov32 q_inv, Q_INV
    mov.w lo, #0                    @ as each reduction leaves it

1:  ldr.w a_1, [s_1, #4]
    ldr.w a_2, [s_1, #8]
    ldr.w s_0, [s_1, #12]
    ldr a_0, [s_1], #16
    str.w a_1, [sp, #ZETAS_AT + 4]
    str.w a_2, [sp, #ZETAS_AT + 8]
    str.w s_0, [sp, #ZETAS_AT + 12]
    str.w a_0, [sp, #ZETAS_AT]
    str.w a_3, [sp, #A_AT]
    str.w s_3, [sp, #S_AT]
    str.w s_1, [sp, #TABLE_AT]
    .set .Lblock_at, 0
    .rept 4
    block \add
    .endr
    ldr.w a_3, [sp, #A_AT]
    ldr.w s_3, [sp, #S_AT]
    ldr.w s_1, [sp, #TABLE_AT]
    ldr.w s_0, [sp, #END_AT]
    str.w even, [total, #64 - 16]
    adds total, #64
    adds a_3, #64
    add.w s_3, s_3, #64
    cmp.w total, s_0
    bne.w 1b
    add.w sp, sp, #FRAME
.endm
