/* The inverse transform, by Cooley-Tukey butterflies: a cyclic transform of the 64 blocks, whose
 * early twiddles are mostly 1, and then a twist of block i by 2^32 / (64 psi^i).
 *
 * Q is far above twice the largest coefficient, so the twist, a Barrett multiplication, gives the
 * centred coefficient itself. Only its low 13 bits count, and Q = 1 modulo 2^13. So the twist is
 * x*w - round(x*w_q / 2^32), and 13 bits of w are enough. */
#include "asm.inc"
#include "saber_m4fspeed_constants.inc"
#include "ntt32.inc"
#include "ntt32_inverse.inc"
#include "saber_params.h"

    poly    .req r0
    q       .req lr

/* Layers 1 to 3. Their twiddles are 1, -R^2, -R^3 and -R. */
    x0      .req r1
    x1      .req r2
    x2      .req r3
    x3      .req r4
    x4      .req r5
    x5      .req r7
    x6      .req r8
    x7      .req r9
    t       .req r6                 @ as in ntt32.inc
    w       .req r10
    square_q .req r11
    cube_q  .req r12

.macro each_of_eight operation, registers:vararg
    .set .Lword_at, .Lcolumn_at
    .irp register, \registers
    \operation \register, [poly, #.Lword_at]
    .set .Lword_at, .Lword_at + 16
    .endr
.endm

@ A butterfly by a positive twiddle leaves the outputs of its negative in exchanged registers.
.macro three_layers
    each_of_eight ldr.w, x0, x1, x2, x3, x4, x5, x6, x7
    ntt32_store_waiting
    ntt32_add_sub x0, x1
    ntt32_add_sub x2, x3
    ntt32_add_sub x4, x5
    ntt32_add_sub x6, x7
    mov.w w, #ROOT * ROOT
    ntt32_add_sub x0, x2
    ntt32_butterfly x1, x3, w, square_q, q, t
    ntt32_add_sub x4, x6
    ntt32_butterfly x5, x7, w, square_q, q, t
    ntt32_add_sub x0, x4
    ntt32_butterfly x2, x6, w, square_q, q, t
    mov.w w, #ROOT * ROOT * ROOT
    ntt32_butterfly x3, x7, w, cube_q, q, t
    mov.w w, #ROOT
    movw t, #ROOT_Q
    smmulr t, x5, t
    mls x5, x5, w, x1
    mla x5, t, q, x5
    each_of_eight str.w, x0, x7, x6, x5, x4, x3, x2
    rsb t, x5, x1, lsl #1
    .set .Lwaiting_at, .Lcolumn_at + 7 * 16
    .set .Lcolumn_at, .Lcolumn_at + 4
.endm

@ void saber_m4fspeed_inverse_begin(int32_t poly[256])
@ Five layers, in place. One of the three routines below does the rest.
@ in: |poly| <= 4 * PRODUCT{bits}_BOUND    out: |poly| <= INVERSE_BOUND    secret: poly
function saber_m4fspeed_inverse_begin
    add.w r3, poly, #1024
    push.w {r3-r11, lr}
    mov32 q, Q
    mov32 square_q, SQUARE_Q
    mov32 cube_q, CUBE_Q
1:  .set .Lcolumn_at, 0
    .set .Lwaiting_at, -1
    .rept 4
    three_layers
    .endr
    ntt32_repeat_eighths 1b

    sub.w r2, poly, #1024 - 128
    sub.w poly, poly, #1024
    ldr.w r1, =saber_m4fspeed_inverse_twiddles
    str.w r2, [sp]
    ntt32_inverse_layers_4_and_5
    pop.w {r3-r11, pc}
end_function saber_m4fspeed_inverse_begin

    .unreq w

/* The last layer and the twist, on coefficients i and i + 128. The layer reduces modulo 4Q, whose
 * low 13 bits are h1: one register serves as the modulus and as the rounding constant. */
    out     .req r0
    in      .req r1
    table   .req r2
    low     .req r3
    high    .req r4
    low_out .req r5                 @ what each half has gathered, or is to be added to
    high_out .req r7
    w       .req r8
    w_q     .req r9
    twists  .req r10                @ 13 bits of each twist, in a halfword
    low_q   .req r11                @ their -w_q
    high_q  .req r12

    .equ ENTRY, 20                  @ bytes of the table for a block

    .if (LAST_Q & 0x1fff) != SABER_H1
    .error "the modulus of the last layer must end in h1"
    .endif

.macro enter
    add.w r3, in, #512
    push.w {r3-r11, lr}
    ldr.w table, =saber_m4fspeed_last_twiddles
    mov32 q, LAST_Q
.endm

@ Loads the constants of block `block` of this turn.
.macro load_constants block
    .set .Lword_at, (\block) * ENTRY
    .irp register, w, w_q, twists, low_q, high_q
    ldr.w \register, [table, #.Lword_at]
    .set .Lword_at, .Lword_at + 4
    .endr
.endm

@ to = the coefficient, plus the register `plus` if one is named, in its low 13 bits.
.macro twist to, x, x_q, half, plus
    .ifb \plus
    smmulr t, \x, \x_q
    .else
    smmlar t, \x, \x_q, \plus
    .endif
    smlab\half \to, \x, twists, t
.endm

@ Ends a turn of `pairs` pairs, which gave `bytes` to each half of the output.
.macro repeat label, pairs, bytes
    adds out, #\bytes
    adds in, #4 * \pairs
    ldr.w t, [sp]
    adds table, #\pairs / 4 * ENTRY
    cmp in, t
    bne.w \label
    pop.w {r3-r11, pc}
.endm

.macro to_halfwords plus_low, plus_high
    enter
1:  load_constants 0
    ntt32_last_layer out, in, \plus_low, \plus_high
    strh.w t, [out, #6 + 256]
    repeat 1b, 4, 8
.endm

@ void saber_m4fspeed_inverse_store(uint16_t out[256], const int32_t in[256])
@ in: from saber_m4fspeed_inverse_begin    out: right modulo 2^13    secret: both
function saber_m4fspeed_inverse_store
    to_halfwords
end_function saber_m4fspeed_inverse_store

@ The same, added to `out`.
function saber_m4fspeed_inverse_add
    to_halfwords low_out, high_out
end_function saber_m4fspeed_inverse_add

@ Puts bits 3-12 of x into field `index` of five words at byte `at`. Fields go from the top down,
@ so each overwrites the three bits that the one before left under itself.
.macro pack word, x, index, at
    .set .Lshift, 10 * \index % 32
    .set .Lword_at, \at + 10 * \index / 32 * 4
    .if .Lshift > 22
    lsr.w t, \x, #35 - .Lshift
    bfi \word, t, #0, #.Lshift - 22
    str.w \word, [out, #.Lword_at + 4]
    .endif
    .if .Lshift >= 22
    lsl.w \word, \x, #.Lshift - 3
    .elseif .Lshift >= 3
    bfi \word, \x, #.Lshift - 3, #13
    .else
    lsr.w \x, \x, #3
    bfi \word, \x, #.Lshift, #10
    .endif
    .if \index == 0
    str.w \word, [out, #\at]
    .endif
.endm

@ void saber_m4fspeed_inverse_row(uint8_t out[320], const int32_t in[256])
@ in: from saber_m4fspeed_inverse_begin    out: pack_10((coefficient + h1) >> 3)    secret: both
function saber_m4fspeed_inverse_row
    enter
1:  .irp index, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
    .if \index % 4 == 3
    load_constants (\index/4)
    .endif
    ntt32_load_pair in, \index
    ntt32_butterfly low, high, w, w_q, q, t
    twist low, low, low_q, b, q
    pack low_out, low, \index, 0
    twist high, high, high_q, t, q
    pack high_out, high, \index, 160
    .endr
    repeat 1b, 16, 20
end_function saber_m4fspeed_inverse_row
