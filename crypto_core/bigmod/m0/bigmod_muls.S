/* Montgomery's product of numbers in unsigned 14-bit limbs, on ARMv6-M.
 *
 * A block is five limbs, and a band five columns of a * b + m * n. A band's sums stay in high
 * registers while x runs up and y runs down; five low ones are a window on y. MULS overwrites an
 * operand, so most products need a copy first; but two of every five may use up what is no longer
 * needed. Block i of x times block k of y gives its lower triangle to band i + k, and its upper
 * triangle to the next.
 *
 * A sum has room for 16 products. Between two carries it takes at most 15: three blocks, or two
 * after one triangle of each kind. */
#include "armv6m.inc"

    .equ BITS, 14
    .equ BLOCK, 10                  @ bytes

xp   .req r0
yp   .req r1
x    .req r2
y0   .req r3                        @ the window; between blocks y0 is free
y1   .req r4
y2   .req r5
y3   .req r6
y4   .req r7
sum0 .req r8
sum1 .req r9
sum2 .req r10
sum3 .req r11
sum4 .req r12

@ The frame of bigmod_muls_montgomery, which its helpers share.
    .equ TOP, 0                     @ what the band has carried out
    .equ CARRY, 4                   @ what the one before did
    .equ LOW, 8                     @ the offsets of the band's lowest and highest block
    .equ HIGH, 12
    .equ END, 16                    @ of xp
    .equ RETURN, 20
    .equ INVERSE, 24                @ in the top bits
    .equ R, 28                      @ `push {r0-r3}` makes these four
    .equ A, 32
    .equ B, 36
    .equ N, 40
    .equ M, 80                      @ and the caller these two
    .equ BLOCKS, 84

@ Adds x times each register to the sums from \first on. It uses up x on the last, and \spare
@ holds the other products. If that is one of the registers, its own product comes first.
.macro products first, spare, registers:vararg
    .set .Lleft, 0
    .set .Lcolumn, \first
    .irp register, \registers
        .ifc \register, \spare
            muls \spare, x, \spare
            add_to_column \spare
        .else
            .set .Lleft, .Lleft + 1
        .endif
        .set .Lcolumn, .Lcolumn + 1
    .endr
    .set .Lcolumn, \first
    .irp register, \registers
        .ifnc \register, \spare
            .set .Lleft, .Lleft - 1
            .if .Lleft
                movs \spare, \register
                muls \spare, x, \spare
                add_to_column \spare
            .else
                muls x, \register, x
                add_to_column x
            .endif
        .endif
        .set .Lcolumn, .Lcolumn + 1
    .endr
.endm

.macro add_to_column product
    .irp j, 0, 1, 2, 3, 4
        .if \j == .Lcolumn
            add sum\j, \product
        .endif
    .endr
.endm

.macro load_window
    .irp j, 1, 2, 3, 4
        ldrh y\j, [yp, #2 * \j]
    .endr
.endm

@ Both triangles of the \k-th block above xp. yp is three blocks below the first of y.
.macro both_triangles k
    .set .Lx, BLOCK * \k
    .set .Ly, BLOCK * (3 - \k)
    ldrh y0, [yp, #.Ly]
    ldrh x, [xp, #.Lx]
    products 0, y4, y0, y1, y2, y3, y4
    ldrh y4, [yp, #.Ly - 2]
    ldrh x, [xp, #.Lx + 2]
    products 0, y3, y4, y0, y1, y2, y3
    ldrh y3, [yp, #.Ly - 4]
    ldrh x, [xp, #.Lx + 4]
    products 0, y2, y3, y4, y0, y1, y2
    ldrh y2, [yp, #.Ly - 6]
    ldrh x, [xp, #.Lx + 6]
    products 0, y1, y2, y3, y4, y0, y1
    ldrh y1, [yp, #.Ly - 8]
    ldrh x, [xp, #.Lx + 8]
    products 0, y0, y1, y2, y3, y4, y0
.endm

@ Leaves a limb in each sum, and what lies above them in x.
.macro carry_sums
    mov x, sum0
    .irp j, 0, 1, 2, 3, 4
        .if \j
            add x, sum\j
        .endif
        lsls y0, x, #32 - BITS
        lsrs y0, #32 - BITS
        mov sum\j, y0
        lsrs x, #BITS
    .endr
.endm

.macro add_to_top
    ldr y0, [sp, #TOP]
    adds y0, x
    str y0, [sp, #TOP]
.endm

@ The three helpers are not for C: all is in the registers and the frame above.

@ Adds both triangles of the blocks in x bytes from xp up and from yp down, moves both pointers
@ past them, and carries. The first turn takes what turns of three blocks leave over.
function bigmod_muls_blocks
    adds y0, xp, x
    str y0, [sp, #END]
    mov y0, lr
    str y0, [sp, #RETURN]
    ldr y0, [sp, #TOP]
    mov lr, y0
    load_window
    movs y0, #137                   @ 2^12 / (3 * BLOCK)
    muls x, y0, x
    lsls x, #21                     @ the fraction's top bits, for none, one or two thirds
    bcs 5f
    bmi 6f
    b 3f
6:  subs xp, #2 * BLOCK
    subs yp, #BLOCK
    b 2f
5:  subs xp, #BLOCK
    subs yp, #2 * BLOCK
    b 1f
4:  subs yp, #3 * BLOCK
    both_triangles 0
1:  both_triangles 1
2:  both_triangles 2
    adds xp, #3 * BLOCK
3:  carry_sums
    add lr, x
    ldr x, [sp, #END]
    cmp xp, x
    beq 7f
    b 4b
7:  mov x, lr
    str x, [sp, #TOP]
    ldr x, [sp, #RETURN]
    mov lr, x
    bx lr
end_function bigmod_muls_blocks

@ Adds the lower triangle of the blocks at xp and yp.
function bigmod_muls_lower
    ldrh y0, [yp]
    load_window
    ldrh x, [xp]
    products 0, y4, y0, y1, y2, y3, y4
    ldrh x, [xp, #2]
    products 1, y3, y0, y1, y2, y3
    ldrh x, [xp, #4]
    products 2, y2, y0, y1, y2
    ldrh x, [xp, #6]
    products 3, y1, y0, y1
    ldrh x, [xp, #8]
    products 4, y0, y0
    bx lr
end_function bigmod_muls_lower

@ Adds the upper one.
function bigmod_muls_upper
    load_window
    ldrh x, [xp, #8]
    products 0, y1, y1, y2, y3, y4
    ldrh x, [xp, #6]
    products 0, y2, y2, y3, y4
    ldrh x, [xp, #4]
    products 0, y3, y3, y4
    ldrh x, [xp, #2]
    products 0, y4, y4
    bx lr
end_function bigmod_muls_upper

@ Points xp at the band's lowest block of one number, and yp at its highest block of another.
.macro point xs, ys
    ldr xp, [sp, #\xs]
    ldr x, [sp, #LOW]
    adds xp, x
    ldr yp, [sp, #\ys]
    ldr x, [sp, #HIGH]
    adds yp, x
.endm

@ A high band starts with an upper triangle, and leaves xp at the block above.
.macro open_high_band xs, ys
    point \xs, \ys
    bl bigmod_muls_upper
    adds xp, #BLOCK
.endm

.macro rest_of_high_band
    ldr x, [sp, #HIGH]
    ldr y0, [sp, #LOW]
    subs x, y0
    bl bigmod_muls_blocks
.endm

.macro clear_band
    ldr x, [sp, #TOP]
    str x, [sp, #CARRY]
    movs x, #0
    str x, [sp, #TOP]
    .irp sum, sum0, sum1, sum2, sum3, sum4
        mov \sum, x
    .endr
.endm

.macro take_carry
    ldr x, [sp, #CARRY]
    add sum0, x
.endm

.macro branch_if_square label
    ldr xp, [sp, #A]
    ldr yp, [sp, #B]
    cmp xp, yp
    beq \label
.endm

.macro double_band
    .irp sum, sum0, sum1, sum2, sum3, sum4
        add \sum, \sum
    .endr
    ldr x, [sp, #TOP]
    adds x, x
    str x, [sp, #TOP]
.endm

@ The rest of a square's band, from xp and yp inwards. It takes each pair of different blocks once,
@ and doubles them. The triangle of a block with itself comes last.
.macro square_band
    subs x, yp, xp
    lsrs x, #2                      @ the carry flag tells whether the distance is of odd blocks
    bcs 8f
    lsls x, #1
    bl bigmod_muls_blocks
    double_band
    bl bigmod_muls_lower
    b 9f
8:  subs x, #2
    lsls x, #1
    bl bigmod_muls_blocks
    bl bigmod_muls_lower            @ neighbours, and then the upper triangle of the lower one
    double_band
    movs yp, xp
    bl bigmod_muls_upper
    carry_sums
    add_to_top
9:
.endm

@ Finds the limb of m that clears a column, adds its part of the lower triangle, and leaves the
@ column's carry in x.
.macro clear_column j, spare, window:vararg
    .if \j
        add sum\j, x
    .endif
    mov x, sum\j
    ldr yp, [sp, #INVERSE]
    muls x, yp, x
    lsrs x, #32 - BITS
    strh x, [xp, #2 * \j]
    products \j, \spare, \window
    mov x, sum\j
    lsrs x, #BITS
.endm

@ void bigmod_muls_montgomery(uint16_t r[5 * blocks], const uint16_t a[5 * blocks],
@                             const uint16_t b[5 * blocks], const uint16_t modulus[1 + 5 * blocks],
@                             uint16_t m[5 * blocks], size_t blocks)
@ With R = 2^(70 * blocks), r = (a * b + m * n) / R modulo R, for the m that makes it exact and 1 to
@ 60 blocks. `modulus` is -1 / n modulo 2^14, and then n. `r` may be `a` or `b`. Where those two are
@ one, it squares.
@ in: 0 <= a, b, modulus <= 16383    out: 0 <= r, m <= 16383    secret: all limbs
function bigmod_muls_montgomery
    save_registers
    ldrh r4, [r3]
    lsls r4, #32 - BITS
    adds r3, #2
    push {r0-r3}
    sub sp, #R
    str r4, [sp, #INVERSE]
    movs x, #0
    str x, [sp, #TOP]
    str x, [sp, #LOW]

.Llow_band:
    str x, [sp, #HIGH]
    clear_band
    branch_if_square .Llow_square
    ldr x, [sp, #HIGH]
    adds xp, x
    bl bigmod_muls_lower
    point A, B
    bl bigmod_muls_blocks
    b .Llow_quotient
.Llow_square:
    ldr x, [sp, #HIGH]
    adds yp, x
    square_band
.Llow_quotient:
    take_carry
    point M, N
    bl bigmod_muls_blocks
    ldrh y0, [yp]                   @ the window now holds the rest of the lowest block of n
    clear_column 0, y4, y0, y1, y2, y3, y4
    clear_column 1, y3, y0, y1, y2, y3
    clear_column 2, y2, y0, y1, y2
    clear_column 3, y1, y0, y1
    clear_column 4, y0, y0
    add_to_top
    ldr x, [sp, #HIGH]
    adds x, #BLOCK
    ldr y0, [sp, #BLOCKS]
    movs y1, #BLOCK
    muls y0, y1, y0
    cmp x, y0
    beq .Lhigh_band
    b .Llow_band

.Lhigh_band:
    clear_band
    branch_if_square .Lhigh_square
    open_high_band A, B
    rest_of_high_band
    b .Lhigh_quotient
.Lhigh_square:
    open_high_band A, A
    cmp xp, yp
    bhi .Lhigh_quotient             @ the last band is the top block's own upper triangle
    square_band
.Lhigh_quotient:
    take_carry
    open_high_band M, N
    rest_of_high_band
    ldr xp, [sp, #R]
    ldr x, [sp, #LOW]
    adds xp, x
    .irp j, 0, 1, 2, 3, 4
        mov y0, sum\j
        strh y0, [xp, #2 * \j]
    .endr
    ldr y0, [sp, #HIGH]
    cmp x, y0
    beq .Ldone
    adds x, #BLOCK
    str x, [sp, #LOW]
    b .Lhigh_band
.Ldone:
    add sp, #R + 16
    restore_registers_and_return
end_function bigmod_muls_montgomery
