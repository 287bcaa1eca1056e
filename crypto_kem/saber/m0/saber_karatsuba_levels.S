/* Karatsuba's levels from size 128 down to the base case. saber_karatsuba.h has the identity and
 * the representations.
 *
 * Sizes 128 and 64 work in place: they add blocks to each other, and take them apart afterwards.
 * Size 32 has its sums in 80 bytes of stack instead. Inside this file a level takes the sum in r0,
 * the matrix in r1 and the vector in r2, and keeps no register. */
#include "armv6m.inc"

guard   .req r3         @ bit 15 of a word
last    .req r12

.macro load_guard
    movs guard, #1
    lsls guard, guard, #15
.endm

@ other = lanes + other, or lanes - other. Bit 15 takes the low lane's carry or borrow, so 15 bits
@ of each lane survive.
.macro combine_lanes operation, lanes, other
    bics \other, guard
    .ifc \operation, adds
        bics \lanes, guard
    .else
        orrs \lanes, guard
    .endif
    \operation \other, \lanes, \other
.endm

@ Four words at r0, with four at r1. Both move on.
.macro combine_four operation
    ldm r1!, {r4-r7}
    .set .Lat, 0
    .irp other, r4, r5, r6, r7
        ldr r2, [r0, #.Lat]
        combine_lanes \operation, r2, \other
        .set .Lat, .Lat + 4
    .endr
    stm r0!, {r4-r7}
.endm

@ void saber_karatsuba_add(uint32_t *lanes, const uint32_t *other, size_t bytes)
@ void saber_karatsuba_subtract(the same)
@ in: a multiple of 32 bytes    out: lanes +- other, exact in 15 bits    secret: both    stack: 20
.macro lane_pass name, operation
function \name
    push {r4-r7, lr}
    adds r2, r0
    mov last, r2
    load_guard
1:  combine_four \operation
    combine_four \operation
    cmp r0, last
    bne 1b
    pop {r4-r7, pc}
end_function \name
.endm

    lane_pass saber_karatsuba_add, adds
    lane_pass saber_karatsuba_subtract, subs

@ ---- Size 32 ----

    .equ DIFFERENCE, 0          @ the frame: v0 - v1,
    .equ WINDOWS, 32            @ T0 + T1 and T1 + T2, which overlap,
    .equ ARGUMENTS, 80          @ and r0 to r2

@ out1 = out1 +- out0, with the sum in r0.
.macro combine_halves operation
    movs r1, r0
    adds r0, #32
    combine_four \operation
    combine_four \operation
.endm

function saber_karatsuba_32
    push {r0-r2, lr}
    sub sp, #ARGUMENTS
    .irp at, 0, 4, 8, 12
        ldr r4, [r1, #\at]
        ldr r5, [r1, #(\at + 16)]
        ldr r6, [r1, #(\at + 32)]
        ldr r7, [r1, #(\at + 48)]
        adds r4, r5
        adds r5, r6
        adds r6, r7
        str r4, [sp, #(WINDOWS + \at)]
        str r5, [sp, #(WINDOWS + \at + 16)]
        str r6, [sp, #(WINDOWS + \at + 32)]
    .endr
    load_guard
    add r1, sp, #DIFFERENCE
    .rept 4
        ldr r4, [r2, #32]
        ldr r5, [r2, #36]
        ldm r2!, {r6, r7}
        combine_lanes subs, r6, r4
        combine_lanes subs, r7, r5
        stm r1!, {r4, r5}
    .endr
    combine_halves adds

    subs r0, #64
    ldr r1, [sp, #(ARGUMENTS + 4)]
    adds r1, #16
    add r2, sp, #DIFFERENCE
    bl saber_karatsuba_16               @ out0 += T1 (v0 - v1)
    load_guard
    combine_halves subs

    subs r0, #32
    add r1, sp, #(WINDOWS + 16)
    ldr r2, [sp, #(ARGUMENTS + 8)]
    bl saber_karatsuba_16               @ out1 += (T1 + T2) v0
    subs r0, #32
    subs r1, #16
    adds r2, #32
    bl saber_karatsuba_16               @ out0 += (T0 + T1) v1
    add sp, #(ARGUMENTS + 12)
    pop {pc}
end_function saber_karatsuba_32

@ ---- Sizes 64 and 128 ----

    .equ SUM, 0                 @ the frame
    .equ MATRIX, 4
    .equ VECTOR, 8

.macro argument register, slot, offset
    ldr \register, [sp, #\slot]
    .if \offset
        adds \register, #\offset
    .endif
.endm

@ Applies a lane pass to halves `to` and `from` of the sum or the vector.
.macro pass name, slot, to, from, half
    argument r0, \slot, (2*\half*\to)
    argument r1, \slot, (2*\half*\from)
    movs r2, #(2 * \half)
    bl \name
.endm

.macro descend name, half, out, window, in
    argument r0, SUM, (2*\half*\out)
    argument r1, MATRIX, (\half*\window)
    argument r2, VECTOR, (2*\half*\in)
    bl \name
.endm

.macro add_quarters
    adds r4, r5
    adds r5, r6
    adds r6, r7
.endm

.macro restore_quarters
    subs r6, r7
    subs r5, r6
    subs r4, r5
.endm

@ Applies `action` to a word from each quarter of the matrix, and stores the first three.
.macro each_quarter action, half
    argument r0, MATRIX, 0
    argument r1, MATRIX, (2*\half)
    argument r2, MATRIX, \half
1:  .rept 2
        ldr r4, [r0]
        ldr r5, [r0, #\half]
        ldr r6, [r1]
        ldr r7, [r1, #\half]
        \action
        str r5, [r0, #\half]
        stm r0!, {r4}
        stm r1!, {r6}
    .endr
    cmp r0, r2
    bne 1b
.endm

.macro level name, below, half
function \name
    push {r0-r2, lr}
    pass saber_karatsuba_add, SUM, 1, 0, \half
    pass saber_karatsuba_subtract, VECTOR, 0, 1, \half
    descend \below, \half, 0, 1, 0      @ out0 += T1 (v0 - v1)
    pass saber_karatsuba_add, VECTOR, 0, 1, \half
    pass saber_karatsuba_subtract, SUM, 1, 0, \half
    each_quarter add_quarters, \half
    descend \below, \half, 0, 0, 1      @ out0 += (T0 + T1) v1
    descend \below, \half, 1, 1, 0      @ out1 += (T1 + T2) v0
    each_quarter restore_quarters, \half
    pop {r0-r2, pc}
end_function \name
.endm

    level saber_karatsuba_64, saber_karatsuba_32, 32
    level saber_karatsuba_128_level, saber_karatsuba_64, 64

@ void saber_karatsuba_128(uint32_t sum[64], uint32_t matrix[64], uint32_t vector[64])
@ in:  bytes of the matrix at most 31, so that three levels of sums still fit
@ out: sum += matrix * vector, exact in 15 bits; the matrix as it was, the vector too in 15 bits
@ secret: all    stack: 176
function saber_karatsuba_128
    save_registers
    sub sp, #4
    bl saber_karatsuba_128_level
    add sp, #4
    restore_registers_and_return
end_function saber_karatsuba_128
