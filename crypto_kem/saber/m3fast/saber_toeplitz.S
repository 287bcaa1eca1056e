/* The 31 products in Z[y]/(y^16 + 1), each as seven negacyclic 4 x 4 products.
 *
 * Over Z[z]/(z^4 + 1) with z = y^4, multiplying by the secret's residue is a 4 x 4 Toeplitz matrix
 * with diagonals t_0 to t_6. Column j of a ring element is its coefficient of z^j. Toom-4,
 * transposed, gives
 *
 *     out_a = sum over points p of  p^a  V(p)  N_p(t) / d_p
 *
 * where V(X) = v_3 + v_2 X + v_1 X^2 + v_0 X^3 holds the public residue, and N_p(t) puts t_k for X^k
 * in the product of X - p' over the other finite points p', with 2X - 1 for the point 1/2. */
#include "asm.inc"
#include "saber_toeplitz_constants.inc"

    .cpu cortex-m3

@ The order of the points in saber_toeplitz_secret and saber_toeplitz_sum.
    .equ HALF, 0
    .equ ZERO, 1
    .equ INFINITY, 2
    .equ PLUS_1, 3
    .equ MINUS_1, 4
    .equ PLUS_2, 5
    .equ MINUS_2, 6

    .equ SUM_BYTES, 112         @ of one residue
    .equ SECRET_BYTES, 56
    .equ RESIDUE_STEP, 8
    .equ RESIDUES, 32           @ the first is zero in a secret, and so in a product

residue .req lr

.macro coefficient operation, register, index
    \operation \register, [residue, #(256 * ((\index) % 8) + 4 * ((\index) / 8))]
.endm

@ ---- The secret's side ----

secret  .req r12
last    .req r11
t3      .req r8
t4      .req r9
spare   .req r10

.macro store_entry register, point, column
    strh.w \register, [secret, #(8 * \point + 2 * \column)]
.endm

@ One column. t_k is coefficient 4 column + k - 3, and g_k = 2 t_(k+1) - t_k. The column before
@ leaves t1, t2, g0 and g1, and its last entry in g5, to be stored behind this column's loads.
.macro matrix_column column, t1, t2, g0, g1, t5, t6, g4, g5
    coefficient ldr.w, t3, (4*\column)
    coefficient ldr.w, t4, (4*\column+1)
    coefficient ldr.w, \t5, (4*\column+2)
    coefficient ldr.w, \t6, (4*\column+3)
    .if \column
        store_entry \g5, MINUS_2, (\column-1)
    .endif
    sub.w \t1, t3, \t1
    sub.w spare, \t5, t3
    sub.w \t1, spare, \t1, lsl #2       @ X (X^2 - 1) (X^2 - 4)
    store_entry \t1, HALF, \column
    rsb.w \t2, \t2, t3, lsl #1          @ g2
    rsb.w t3, t3, t4, lsl #1            @ g3
    rsb.w \g4, t4, \t5, lsl #1
    rsb.w \g5, \t5, \t6, lsl #1
    sub.w t4, t3, \g1, lsl #2           @ X (2X - 1) (X^2 - 4)
    sub.w spare, \g4, \t2, lsl #2       @ X times that
    add.w \t1, spare, t4
    store_entry \t1, PLUS_1, \column
    sub.w \t1, spare, t4
    store_entry \t1, MINUS_1, \column
    sub.w \g0, \t2, \g0                 @ (2X - 1) (X^2 - 1)
    sub.w \g1, t3, \g1                  @ X times that
    sub.w \t2, \g4, \t2                 @ X^2 times that
    sub.w t3, \g5, t3                   @ X^3 times that
    sub.w \g0, \t2, \g0, lsl #2
    store_entry \g0, ZERO, \column
    sub.w t3, t3, \g1, lsl #2
    store_entry t3, INFINITY, \column
    add.w t3, \t2, \g1, lsl #1
    store_entry t3, PLUS_2, \column
    sub.w \g1, \t2, \g1, lsl #1
.endm

@ void saber_toeplitz_matrices(saber_toeplitz_secret *out, const saber_nussbaumer_residues *in)
@ in:  modulo 2^16, coefficients within 320
@ out: N_p(t), within 9,600 and so exact as 16-bit numbers    secret: all    stack: 36
function saber_toeplitz_matrices
    push {r4-r11, lr}
    mov secret, r0
    add.w residue, r1, #RESIDUE_STEP
    add.w last, r1, #(RESIDUES * RESIDUE_STEP)
    .p2align 2
1:  coefficient ldr.w, r2, 13
    coefficient ldr.w, r0, 14
    coefficient ldr.w, r1, 15
    sub.w r2, r2, r0, lsl #1            @ y^16 = -1, so t_0 to t_2 are these three negated
    sub.w r3, r0, r1, lsl #1
    negs r0, r0
    negs r1, r1
    matrix_column 0, r0, r1, r2, r3, r4, r5, r6, r7
    matrix_column 1, r4, r5, r6, r7, r0, r1, r2, r3
    matrix_column 2, r0, r1, r2, r3, r4, r5, r6, r7
    matrix_column 3, r4, r5, r6, r7, r0, r1, r2, r3
    store_entry r7, MINUS_2, 3
    add.w secret, secret, #SECRET_BYTES
    add.w residue, residue, #RESIDUE_STEP
    cmp residue, last
    bne 1b
    pop {r4-r11, pc}
end_function saber_toeplitz_matrices

    .unreq last

@ ---- The public side, and the products ----

vec0    .req r0         @ the columns of V(p)
vec1    .req r1
vec2    .req r2
vec3    .req r3
n0      .req r4         @ the columns of N_p(t)
n1      .req r5
n2      .req r6
n3      .req r7
row_a   .req r8
row_b   .req r9
pending .req r10        @ a product's last row, stored behind the next product's loads
sum     .req r11

    .equ LAST_RESIDUE, 64       @ the frame holds V at PLUS_1 to MINUS_2, and then this

.macro spill register, point, column
    str.w \register, [sp, #(16 * (\point - PLUS_1) + 4 * \column)]
.endm

@ One column of V: at 1 and -1, 2 and -2 into the frame, and 8 V(1/2) into `half`.
.macro evaluate_column column, half
    coefficient ldr.w, r4, (4*\column+3)
    coefficient ldr.w, r5, (4*\column+2)
    coefficient ldr.w, r6, (4*\column+1)
    coefficient ldr.w, r7, (4*\column)
    add.w r8, r4, r6
    add.w r9, r5, r7
    add.w r10, r8, r9
    spill r10, PLUS_1, \column
    sub.w r10, r8, r9
    spill r10, MINUS_1, \column
    add.w r8, r4, r6, lsl #2
    add.w r9, r5, r7, lsl #2
    add.w r10, r8, r9, lsl #1
    spill r10, PLUS_2, \column
    sub.w r10, r8, r9, lsl #1
    spill r10, MINUS_2, \column
    add.w \half, r5, r4, lsl #1
    add.w \half, r6, \half, lsl #1
    add.w \half, r7, \half, lsl #1
.endm

.macro load_vector point
    .irp column, 0, 1, 2, 3
        .if \point == ZERO
            coefficient ldr.w, vec\column, (4*\column+3)
        .elseif \point == INFINITY
            coefficient ldr.w, vec\column, (4*\column)
        .elseif \point != HALF
            ldr.w vec\column, [sp, #(16 * (\point - PLUS_1) + 4 * \column)]
        .endif
        ldrsh.w n\column, [secret, #(8 * \point + 2 * \column)]
    .endr
.endm

.macro load_row register, point, row
    .if .Laccumulate
        ldr.w \register, [sum, #(16 * \point + 4 * \row)]
    .endif
.endm

.macro store_row register, point, row
    str.w \register, [sum, #(16 * \point + 4 * \row)]
.endm

@ One row of a negacyclic product: the entries a to d times vec0 to vec3, where MLS marks z^4 = -1.
.macro multiply_row out, a, op_b, b, op_c, c, op_d, d
    .if .Laccumulate
        mla \out, \a, vec0, \out
    .else
        mul \out, \a, vec0
    .endif
    \op_b \out, \b, vec1, \out
    \op_c \out, \c, vec2, \out
    \op_d \out, \d, vec3, \out
.endm

.macro product point
    load_vector \point
    load_row row_a, \point, 0
    load_row row_b, \point, 1
    .if \point != HALF
        store_row pending, (\point-1), 3
    .endif
    multiply_row row_a, n0, mls, n3, mls, n2, mls, n1
    store_row row_a, \point, 0
    multiply_row row_b, n1, mla, n0, mls, n3, mls, n2
    load_row row_a, \point, 2
    load_row pending, \point, 3
    store_row row_b, \point, 1
    multiply_row row_a, n2, mla, n1, mla, n0, mls, n3
    store_row row_a, \point, 2
    multiply_row pending, n3, mla, n2, mla, n1, mla, n0
.endm

@ void saber_toeplitz_mul(saber_toeplitz_sum *sum, const saber_toeplitz_secret *matrices,
@                         const saber_nussbaumer_residues *vectors)
@ void saber_toeplitz_mac(the same)
@ in: anything    out: V(p) N_p(t), alone or added to the sum, exact in all 32 bits
@ secret: all    stack: 104
.macro products name, accumulate
function \name
    .set .Laccumulate, \accumulate
    add.w r3, r2, #(RESIDUES * RESIDUE_STEP)
    push {r3-r11, lr}
    sub sp, #LAST_RESIDUE
    mov sum, r0
    mov secret, r1
    add.w residue, r2, #RESIDUE_STEP
    .p2align 2
1:  evaluate_column 0, vec0
    evaluate_column 1, vec1
    evaluate_column 2, vec2
    evaluate_column 3, vec3
    .irp point, HALF, ZERO, INFINITY, PLUS_1, MINUS_1, PLUS_2, MINUS_2
        product \point
    .endr
    ldr.w r0, [sp, #LAST_RESIDUE]
    store_row pending, MINUS_2, 3
    add.w sum, sum, #SUM_BYTES
    add.w secret, secret, #SECRET_BYTES
    add.w residue, residue, #RESIDUE_STEP
    cmp residue, r0
    bne 1b
    add sp, #LAST_RESIDUE
    pop {r3-r11, pc}
end_function \name
.endm

    products saber_toeplitz_mul, 0
    products saber_toeplitz_mac, 1

@ ---- The result's side ----

weight_half    .req r7
weight_plus_1  .req r8
weight_minus_1 .req r9
weight_plus_2  .req r10
weight_minus_2 .req r12

.macro load_product register, point, column
    ldr.w \register, [sum, #(16 * \point + 4 * \column)]
.endm

@ One column. Its last coefficient stays in r6, to be stored behind the next column's loads.
.macro combine_column column
    load_product r0, HALF, \column
    load_product r1, PLUS_1, \column
    load_product r2, MINUS_1, \column
    load_product r3, PLUS_2, \column
    load_product r4, MINUS_2, \column
    load_product r5, ZERO, \column
    .if \column
        coefficient str.w, r6, (4*\column-1)
    .endif
    muls r0, weight_half, r0            @ u_p = 8 V(p) N_p(t) / d_p
    mul r1, r1, weight_plus_1
    mul r2, r2, weight_minus_1
    mul r3, r3, weight_plus_2
    mul r4, r4, weight_minus_2
    adds r1, r1, r2                     @ u_1 + u_-1
    sub.w r2, r1, r2, lsl #1            @ u_1 - u_-1
    add.w r3, r3, r4                    @ u_2 + u_-2
    sub.w r4, r3, r4, lsl #1            @ u_2 - u_-2
    sub.w r5, r1, r5, lsl #1            @ u_0 = -2 V(0) N_0(t)
    add.w r5, r5, r3
    add.w r5, r5, r0, lsl #3
    coefficient str.w, r5, (4*\column)
    add.w r1, r1, r3, lsl #2
    add.w r1, r1, r0, lsl #1
    load_product r6, INFINITY, \column
    coefficient str.w, r1, (4*\column+2)
    add.w r5, r2, r4, lsl #1
    add.w r5, r5, r0, lsl #2
    coefficient str.w, r5, (4*\column+1)
    add.w r6, r0, r6, lsl #2            @ u_infinity = 4 V(infinity) N_infinity(t)
    add.w r6, r6, r2
    add.w r6, r6, r4, lsl #3
.endm

@ void saber_toeplitz_combine(saber_nussbaumer_residues *out, const saber_toeplitz_sum *sum)
@ in:  anything
@ out: 8 times the residues of the product, exact in all 32 bits: the odd part of each d_p is
@      divided out by its inverse modulo 2^32, and the factor 8 covers the even part
@ secret: all    stack: 40
function saber_toeplitz_combine
    add.w r3, r0, #(RESIDUES * RESIDUE_STEP)
    push {r3-r11, lr}
    mov residue, r0
    mov sum, r1
    mov.w r0, #0
    .set .Lindex, 0
    .rept 16
        coefficient str.w, r0, .Lindex
        .set .Lindex, .Lindex + 1
    .endr
    add.w residue, residue, #RESIDUE_STEP
    mov32 weight_half, WEIGHT_HALF
    mov32 weight_plus_1, WEIGHT_PLUS_1
    mov32 weight_minus_1, WEIGHT_MINUS_1
    mov32 weight_plus_2, WEIGHT_PLUS_2
    mov32 weight_minus_2, WEIGHT_MINUS_2
1:  .irp column, 0, 1, 2, 3
        combine_column \column
    .endr
    ldr.w r0, [sp]
    coefficient str.w, r6, 15
    add.w sum, sum, #SUM_BYTES
    add.w residue, residue, #RESIDUE_STEP
    cmp residue, r0
    bne 1b
    pop {r3-r11, pc}
end_function saber_toeplitz_combine
