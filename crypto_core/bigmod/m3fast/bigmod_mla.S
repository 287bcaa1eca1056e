/* Products of numbers in signed 14-bit limbs, by MLA alone: the M3's long multiplies end early.
 *
 * A block is five limbs, and a band five columns of the product. A band's sums stay in registers
 * while x runs up and y runs down; a window holds five limbs of y. So five products cost two loads
 * and no store. Block i of x times block k of y gives its lower triangle to band i + k, and its
 * upper triangle to the next.
 *
 * A product of limbs is within +-2^26, so a sum has room for 31. Between two carries it takes at
 * most five blocks and one triangle of each kind, which is 30. */
#include "asm.inc"

    .cpu cortex-m3

    .equ BITS, 14
    .equ BLOCK, 10                  @ bytes
    .equ BLOCKS_A_TURN, 5
    .equ MOST_BLOCKS, 60

xp   .req r0                        @ one limb below a block
yp   .req r1
top  .req r2                        @ what the band has carried out
sum0 .req r3
sum1 .req r4
sum2 .req r5
sum3 .req r6
sum4 .req r7
y0   .req r8                        @ the window; between blocks y0 is free
y1   .req r9
y2   .req r10
y3   .req r11
y4   .req r12
x    .req lr

@ The frame. The arguments stay where `push {r0-r11, lr}` left them.
    .equ BAND, 0                    @ counts within the low or the high half
    .equ CARRY, 4
    .equ R, 8
    .equ T, 12                      @ moves up with the bands
    .equ X, 16
    .equ Y, 20
    .equ BLOCKS, 24

.macro clear registers:vararg
    .irp register, \registers
        mov.w \register, #0
    .endr
.endm

.macro enter_bands
    push {r0-r11, lr}
    sub.w sp, sp, #T
    clear top
    str.w top, [sp, #BAND]
.endm

.macro leave_bands
    add sp, #T + 16
    pop {r4-r11, pc}
.endm

@ Goes back to \label until half of the bands are done, and leaves the count at zero.
.macro next_band label
    ldr.w x, [sp, #BAND]
    ldr.w y0, [sp, #BLOCKS]
    add.w x, x, #1
    cmp.w x, y0
    str.w x, [sp, #BAND]
    bne.w \label
    clear x
    str.w x, [sp, #BAND]
.endm

@ Adds x times each register to the sums from \first on.
.macro products first, registers:vararg
    .set .Lcolumn, \first
    .irp register, \registers
        .irp j, 0, 1, 2, 3, 4
            .if \j == .Lcolumn
                mla sum\j, x, \register, sum\j
            .endif
        .endr
        .set .Lcolumn, .Lcolumn + 1
    .endr
.endm

.macro load_window
    .irp j, 1, 2, 3, 4
        ldrsh y\j, [yp, #2 * \j]
    .endr
.endm

@ The lower triangle of the blocks at xp and yp. The window holds y1 to y4 already.
.macro lower_triangle
    ldrsh y0, [yp]
    ldrsh x, [xp, #2]
    products 0, y0, y1, y2, y3, y4
    ldrsh x, [xp, #4]
    products 1, y0, y1, y2, y3
    ldrsh x, [xp, #6]
    products 2, y0, y1, y2
    ldrsh x, [xp, #8]
    products 3, y0, y1
    ldrsh x, [xp, #10]
    products 4, y0
.endm

@ The upper triangle of the blocks at xp and yp. It fills the window, and moves xp up.
.macro upper_triangle
    load_window
    ldrsh x, [xp, #4]
    products 0, y4
    ldrsh x, [xp, #6]
    products 0, y3, y4
    ldrsh x, [xp, #8]
    products 0, y2, y3, y4
    ldrsh x, [xp, #BLOCK]!
    products 0, y1, y2, y3, y4
.endm

@ The lower triangle with the block at yp, and the upper with the one below. Both pointers move.
.macro both_triangles
    ldrsh x, [xp, #2]
    ldrsh y0, [yp], #-BLOCK
    products 0, y0, y1, y2, y3, y4
    ldrsh y4, [yp, #8]
    ldrsh x, [xp, #4]
    products 0, y4, y0, y1, y2, y3
    ldrsh y3, [yp, #6]
    ldrsh x, [xp, #6]
    products 0, y3, y4, y0, y1, y2
    ldrsh y2, [yp, #4]
    ldrsh x, [xp, #8]
    products 0, y2, y3, y4, y0, y1
    ldrsh y1, [yp, #2]
    ldrsh x, [xp, #BLOCK]!
    products 0, y1, y2, y3, y4, y0
.endm

.macro each_column do
    \do 0, sum0, sum1
    \do 1, sum1, sum2
    \do 2, sum2, sum3
    \do 3, sum3, sum4
    \do 4, sum4, top
.endm

.macro carry j, sum, above
    add.w \above, \above, \sum, asr #BITS
    ubfx \sum, \sum, #0, #BITS
.endm

.macro store_unsigned j, sum, above
    carry \j, \sum, \above
    strh.w \sum, [y0, #2 * \j]
.endm

.macro store_signed j, sum, above
    sbfx x, \sum, #0, #BITS
    strh.w x, [y0, #2 * \j]
    sub.w \sum, \sum, x
    add.w \above, \above, \sum, asr #BITS
.endm

@ Stores the band at the pointer in the frame's \slot, and moves that on.
.macro store_band how, slot
    ldr.w y0, [sp, #\slot]
    add.w x, y0, #BLOCK
    str.w x, [sp, #\slot]
    each_column \how
.endm

@ Points xp and yp at the first blocks of a low band, and gives the band's number in y0.
.macro open_low_band
    ldr.w y0, [sp, #BAND]
    ldr.w xp, [sp, #X]
    ldr.w yp, [sp, #Y]
    add.w x, y0, y0, lsl #2
    add.w yp, yp, x, lsl #1
    sub.w xp, xp, #2
    load_window
.endm

@ Adds the first triangle of a high band, and gives the blocks of x that remain in y0.
.macro open_high_band
    ldr.w y1, [sp, #BAND]
    ldr.w y0, [sp, #BLOCKS]
    ldr.w xp, [sp, #X]
    ldr.w yp, [sp, #Y]
    sub.w y0, y0, #1
    add.w x, y0, y0, lsl #2
    add.w yp, yp, x, lsl #1
    add.w x, y1, y1, lsl #2
    add.w xp, xp, x, lsl #1
    sub.w xp, xp, #2
    sub.w y0, y0, y1
    upper_triangle
.endm

@ Adds both triangles of y0 blocks. Not for C: all is in the registers above.
@ A first turn that is short enters the loop part way.
function bigmod_mla_blocks
    push {y0, lr}
    tbh [pc, y0, lsl #1]
.Lentries:
    .hword (.Ldone - .Lentries) / 2
    .rept MOST_BLOCKS / BLOCKS_A_TURN
        .irp left, 1, 2, 3, 4, 5
            .hword (.Lleft\left - .Lentries) / 2
        .endr
    .endr
    .p2align 2
1:  each_column carry
    .irp left, 5, 4, 3, 2, 1
.Lleft\left:
        both_triangles
    .endr
    ldr.w x, [sp]
    subs.w x, x, #BLOCKS_A_TURN
    str.w x, [sp]
    bgt.w 1b
.Ldone:
    pop {y0, pc}
end_function bigmod_mla_blocks

.macro start_from_carry
    mov.w sum0, top
    clear sum1, sum2, sum3, sum4, top
.endm

@ void bigmod_mla_multiply(int16_t t[10 * blocks], const int16_t a[5 * blocks],
@                          const int16_t b[5 * blocks], size_t blocks)
@ t = a * b modulo 2^(140 * blocks), for 1 to 60 blocks.
@ in: |a|, |b| <= 8192    out: 0 <= t <= 16383    secret: a, b, t
function bigmod_mla_multiply
    enter_bands
1:  start_from_carry
    open_low_band
    bl bigmod_mla_blocks
    lower_triangle
    store_band store_unsigned, T
    next_band 1b
2:  start_from_carry
    open_high_band
    bl bigmod_mla_blocks
    store_band store_unsigned, T
    next_band 2b
    leave_bands
end_function bigmod_mla_multiply

@ A band of a square takes each pair of different blocks once, and doubles them. The triangle of a
@ block with itself comes last. y0 is the distance from the block at xp to that at yp.
.macro square_band
    lsr.w y0, y0, #1
    bl bigmod_mla_blocks
    sub.w x, yp, xp
    cmp.w x, #BLOCK + 2
    bne.w 3f
    lower_triangle                  @ neighbours, and then the upper triangle of the lower one
    add.w yp, xp, #2
    double_sums
    upper_triangle
    b.w 4f
3:  double_sums
    lower_triangle
4:
.endm

.macro double_sums
    each_column carry
    ldr.w x, [sp, #CARRY]
    add.w sum0, x, sum0, lsl #1
    .irp sum, sum1, sum2, sum3, sum4, top
        lsl.w \sum, \sum, #1
    .endr
.endm

.macro set_carry_aside
    str.w top, [sp, #CARRY]
    clear sum0, sum1, sum2, sum3, sum4, top
.endm

@ void bigmod_mla_square(int16_t t[10 * blocks], const int16_t a[5 * blocks], size_t blocks)
@ t = a * a, for 2 to 60 blocks.
@ in: |a| <= 8192    out: 0 <= t <= 16383    secret: a, t
function bigmod_mla_square
    mov.w r3, r2
    mov.w r2, r1
    enter_bands
1:  set_carry_aside
    open_low_band
    square_band
    store_band store_unsigned, T
    next_band 1b
2:  set_carry_aside
    open_high_band
    cmp.w y0, #0
    beq.w 5f
    sub.w y0, y0, #1
    square_band
    store_band store_unsigned, T
    next_band 2b
5:  ldr.w x, [sp, #CARRY]           @ the last band is the top block's own upper triangle
    add.w sum0, sum0, x
    store_band store_unsigned, T
    leave_bands
end_function bigmod_mla_square

@ Starts a band from the carry and the next five limbs of t.
.macro start_from_product
    ldr.w y0, [sp, #T]
    add.w x, y0, #BLOCK
    str.w x, [sp, #T]
    mov.w x, top
    clear top
    .irp j, 0, 1, 2, 3, 4
        ldrh.w sum\j, [y0, #2 * \j]
    .endr
    add.w sum0, sum0, x
.endm

@ Finds the quotient's limb that clears a column, and adds its part of the lower triangle.
.macro clear_column j, sum, above, window:vararg
    mul x, \sum, yp
    sbfx x, x, #0, #BITS
    strh.w x, [xp, #2 * \j + 2]
    products \j, \window
    add.w \above, \above, \sum, asr #BITS
.endm

@ void bigmod_mla_reduce(int16_t t[10 * blocks], const int16_t modulus[1 + 5 * blocks],
@                        int16_t r[5 * blocks], size_t blocks)
@ With R = 2^(70 * blocks), r = (t + m * n) / R modulo R. The quotient m, which makes that exact,
@ replaces the low half of t. `modulus` is -1 / n modulo 2^14, and then n.
@ in: 0 <= t <= 16383, |modulus| <= 8192    out: -8192 <= r <= 8191    secret: t, modulus, r
function bigmod_mla_reduce
    mov.w r12, r2
    add.w r2, r1, #2
    mov.w r1, r0
    enter_bands
    str.w r12, [sp, #R]
1:  start_from_product
    open_low_band
    bl bigmod_mla_blocks
    ldrsh y0, [yp]
    ldrsh yp, [yp, #-2]
    clear_column 0, sum0, sum1, y0, y1, y2, y3, y4
    clear_column 1, sum1, sum2, y0, y1, y2, y3
    clear_column 2, sum2, sum3, y0, y1, y2
    clear_column 3, sum3, sum4, y0, y1
    clear_column 4, sum4, top, y0
    next_band 1b
2:  start_from_product
    open_high_band
    bl bigmod_mla_blocks
    store_band store_signed, R
    next_band 2b
    leave_bands
end_function bigmod_mla_reduce
