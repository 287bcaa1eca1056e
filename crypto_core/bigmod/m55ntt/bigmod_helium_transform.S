/* The transform of 24 blocks, by Good's trick: 24 = 3 * 8, with no twiddle between the two.
 *
 * Block 8r + 3c of the input, modulo 24, is row r and column c of a matrix. The first pass does the
 * radix-3 layer down the columns, and the first radix-2 layer along the rows. The second does the
 * rows' other two layers. Row r and column c then is block 16r + 9c of the output. Both ends are in
 * natural order, so the inverse is the same code with other constants. */
#include "bigmod_helium_params.h"

#if HELIUM_SERVES_SET
#include "bigmod_helium.inc"

@ Both pointers stand in the middle of their polynomial, from where an offset reaches every block.
    .equ MIDDLE, POLYNOMIAL_BYTES / 2

out       .req r0
in        .req r1
minus_q   .req r2
one_q     .req r3
cube      .req r4                   @ minus a root of order 3
cube_q    .req r5
fourth    .req r6                   @ a root of order 4
fourth_q  .req r7
eighth    .req r8                   @ a root of order 8
eighth_q  .req r9
eighth3   .req r10                  @ its cube
eighth3_q .req r11
constants .req r12

@ Between the passes, the matrix lies on the stack: in each row four sums, then four differences.
    .equ MATRIX_BYTES, 16 * BLOCKS
    .equ PARTS, MATRIX_BYTES        @ the argument, above it

.macro load_block vector, row, column
    vldrw.u32 \vector, [in, #(8 * \row + 3 * (\column)) % BLOCKS * BLOCK_BYTES - MIDDLE]
.endm

.macro store_block vector, row, column
    vstrw.32 \vector, [out, #(16 * \row + 9 * \column) % BLOCKS * BLOCK_BYTES - MIDDLE]
.endm

.macro load_cell vector, row, column
    vldrw.u32 \vector, [sp, #16 * (8 * \row + \column)]
.endm

.macro store_cell vector, row, column
    vstrw.32 \vector, [sp, #16 * (8 * \row + \column)]
.endm

@ Columns `left` and `left` + 4. Their sums are (a, b, c), and their differences (A, B, C).
@ With u = c - root * (b - c) and s = b + c, the radix-3 butterfly gives (a + s, a - u, a + u - s).
@ Row 1 is already in q0 and q1, and so is that of the next columns afterwards.
.macro six_blocks left
    vadd.i32 q2, q0, q1             @ b
    load_block q3, 2, \left
    vsub.i32 q0, q0, q1             @ B
    load_block q4, 2, \left + 4
    vadd.i32 q5, q3, q4             @ c
    load_block q6, 0, \left
    vadd.i32 q7, q2, q5             @ s
    load_block q1, 0, \left + 4
    vsub.i32 q2, q2, q5             @ b - c
    vmla.s32 q5, q2, cube
    vsub.i32 q3, q3, q4             @ C
    vqrdmulh.s32 q2, q2, cube_q
    vadd.i32 q4, q0, q3             @ S
    vmla.s32 q5, q2, minus_q        @ u
    vsub.i32 q0, q0, q3             @ B - C
    vmla.s32 q3, q0, cube
    vadd.i32 q2, q6, q1             @ a
    vqrdmulh.s32 q0, q0, cube_q
    vsub.i32 q6, q6, q1             @ A
    vmla.s32 q3, q0, minus_q        @ U
    vsub.i32 q1, q5, q7
    .if \left < 3
        load_block q0, 1, \left + 1
    .endif
    vadd.i32 q1, q2, q1
    store_cell q1, 2, \left
    vadd.i32 q7, q2, q7
    store_cell q7, 0, \left
    vsub.i32 q5, q2, q5
    store_cell q5, 1, \left
    vsub.i32 q2, q3, q4
    .if \left < 3
        load_block q1, 1, \left + 5
    .endif
    vadd.i32 q2, q6, q2
    store_cell q2, 2, \left + 4
    vadd.i32 q4, q6, q4
    store_cell q4, 0, \left + 4
    vsub.i32 q3, q6, q3
    store_cell q3, 1, \left + 4
.endm

@ A row's sums e0-e3 modulo v^4 - 1 give its even columns, and its differences o0-o3 modulo v^4 + 1
@ the odd ones. The two run interleaved, as the first is mostly sums and the second products.
@ e1 + e3 is reduced, which halves the largest output.
.macro eight_blocks row
    load_cell q0, \row, 7
    vqrdmulh.s32 q7, q0, fourth_q
    load_cell q1, \row, 1
    vmul.i32 q0, q0, fourth
    load_cell q2, \row, 3
    vmla.s32 q0, q7, minus_q        @ i * o3
    vadd.i32 q3, q1, q2
    vqrdmulh.s32 q7, q3, one_q
    vsub.i32 q1, q1, q2
    vmla.s32 q3, q7, minus_q        @ e1 + e3
    load_cell q4, \row, 0
    vqrdmulh.s32 q7, q1, fourth_q
    load_cell q5, \row, 2
    vmul.i32 q1, q1, fourth
    vadd.i32 q2, q4, q5             @ e0 + e2
    vmla.s32 q1, q7, minus_q        @ i * (e1 - e3)
    vsub.i32 q4, q4, q5             @ e0 - e2
    load_cell q5, \row, 6
    vadd.i32 q6, q2, q3
    store_block q6, \row, 0
    vsub.i32 q2, q2, q3
    vqrdmulh.s32 q7, q5, fourth_q
    store_block q2, \row, 4
    vmul.i32 q5, q5, fourth
    vadd.i32 q2, q4, q1
    vmla.s32 q5, q7, minus_q        @ i * o2
    load_cell q3, \row, 5
    vadd.i32 q6, q3, q0
    store_block q2, \row, 2
    vsub.i32 q3, q3, q0
    vqrdmulh.s32 q7, q6, eighth_q
    vsub.i32 q4, q4, q1
    vmul.i32 q6, q6, eighth
    load_cell q0, \row, 4
    vmla.s32 q6, q7, minus_q        @ root * (o1 + i * o3)
    vadd.i32 q1, q0, q5             @ o0 + i * o2
    vqrdmulh.s32 q7, q3, eighth3_q
    vsub.i32 q0, q0, q5             @ o0 - i * o2
    vmul.i32 q3, q3, eighth3
    store_block q4, \row, 6
    vmla.s32 q3, q7, minus_q        @ root^3 * (o1 - i * o3)
    vadd.i32 q2, q1, q6
    store_block q2, \row, 1
    vsub.i32 q1, q1, q6
    store_block q1, \row, 5
    vadd.i32 q2, q0, q3
    store_block q2, \row, 3
    vsub.i32 q0, q0, q3
    store_block q0, \row, 7
.endm

@ Transforms one vector of each block, with the constants in r2-r11. It works in the frame of
@ enter_transforms, and keeps every core register.
    .section .text.BIGMOD_NAME(helium_transform), "ax", %progbits
    .p2align 2
    .type transform_vectors, %function
    .thumb_func
transform_vectors:
    load_block q0, 1, 0
    load_block q1, 1, 4
    .irp left, 0, 1, 2, 3
        six_blocks \left
    .endr
    .irp row, 0, 1, 2
        eight_blocks \row
    .endr
    bx lr
    .size transform_vectors, . - transform_vectors

@ Transforms a polynomial with the next row of constants. Then `out` moves on to the next one, and
@ so does `in` unless it `stays`.
.macro transform stays=0
    ldm constants!, {r2-r11}
    .rept VECTORS - 1
        bl transform_vectors
        adds out, #16
        adds in, #16
    .endr
    bl transform_vectors
    add out, out, #POLYNOMIAL_BYTES - 16 * (VECTORS - 1)
    add in, in, #POLYNOMIAL_BYTES * (1 - \stays) - 16 * (VECTORS - 1)
.endm

.macro enter_transforms parts
    push {r4-r11, lr}
    vpush {d8-d15}
    push {\parts}
    sub sp, #MATRIX_BYTES
.endm

.macro leave_transforms
    add sp, #MATRIX_BYTES + 4
    vpop {d8-d15}
    pop {r4-r11, pc}
.endm

from    .req r3
to      .req r4
twist   .req r6
twist_q .req r7

@ Multiplies q0 by its block's power of zeta, into q2.
.macro twist_turn
    vqrdmulh.s32 q1, q0, twist_q
    .if .Lfirst == 0
        vstrw.32 q2, [to], #16
    .endif
    vmul.i32 q2, q0, twist
    .if .Llast == 0 && .Lvector == (VECTORS - 1)
        ldrd twist, twist_q, [constants], #8
    .endif
    vmla.s32 q2, q1, minus_q
    .if .Llast == 0
        vldrw.u32 q0, [from], #16
    .endif
.endm

@ void helium_forward(helium_polynomial out[], const int32_t digits[HELIUM_DIGITS], size_t parts)
@ in: parts is 2 or 4; |digits| <= twice a digit's bound
@ out: the first `parts` of the spectrum; |out| < 7q
@ secret: digits
function BIGMOD_NAME(helium_forward)
    enter_transforms r2
    add out, out, #MIDDLE
    add in, in, #MIDDLE
    address_of constants, bigmod_helium_forward
    transform stays=1
    transform stays=1
    ldr r2, [sp, #PARTS]
    cmp r2, #2
    beq 2f

    address_of constants, bigmod_helium_twists
    sub to, out, #MIDDLE
    movs r5, #2
1:  sub from, in, #MIDDLE
    ldm constants!, {minus_q, twist, twist_q}
    vldrw.u32 q0, [from], #16
    each_vector twist_turn, BLOCKS, VECTORS
    vstrw.32 q2, [to], #16
    subs r5, #1
    bne 1b

    mov in, out
    address_of constants, bigmod_helium_forward
    transform
    transform
2:  leave_transforms
end_function BIGMOD_NAME(helium_forward)

@ void helium_inverse(helium_polynomial x[], size_t parts)
@ in: parts is 2 or 4; x is what helium_multiply gave
@ out: 24 times the polynomials, the negacyclic ones still twisted; |x| < 13q
@ secret: x
function BIGMOD_NAME(helium_inverse)
    enter_transforms r1
    add out, out, #MIDDLE
    mov in, out
    address_of constants, bigmod_helium_inverse
    transform
    transform
    ldr r2, [sp, #PARTS]
    cmp r2, #2
    beq 1f
    address_of constants, bigmod_helium_inverse
    transform
    transform
1:  leave_transforms
end_function BIGMOD_NAME(helium_inverse)

#else
#include "stack_note.inc"
#endif
