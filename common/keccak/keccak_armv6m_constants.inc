/* Written by common/keccak/tables_armv6m.py. Do not edit. */

@ .Lrho_y_x: how far rho turns lane (x, y) to the left.
.set .Lrho_0_0, 0
.set .Lrho_1_0, 36
.set .Lrho_2_0, 3
.set .Lrho_3_0, 41
.set .Lrho_4_0, 18
.set .Lrho_0_1, 1
.set .Lrho_1_1, 44
.set .Lrho_2_1, 10
.set .Lrho_3_1, 45
.set .Lrho_4_1, 2
.set .Lrho_0_2, 62
.set .Lrho_1_2, 6
.set .Lrho_2_2, 43
.set .Lrho_3_2, 15
.set .Lrho_4_2, 61
.set .Lrho_0_3, 28
.set .Lrho_1_3, 55
.set .Lrho_2_3, 25
.set .Lrho_3_3, 21
.set .Lrho_4_3, 56
.set .Lrho_0_4, 27
.set .Lrho_1_4, 20
.set .Lrho_2_4, 39
.set .Lrho_3_4, 8
.set .Lrho_4_4, 14

@ The even and the odd bits of each round's constant.
.macro iota_table
    .word 0x00000001, 0x00000000
    .word 0x00000000, 0x00000089
    .word 0x00000000, 0x8000008b
    .word 0x00000000, 0x80008080
    .word 0x00000001, 0x0000008b
    .word 0x00000001, 0x00008000
    .word 0x00000001, 0x80008088
    .word 0x00000001, 0x80000082
    .word 0x00000000, 0x0000000b
    .word 0x00000000, 0x0000000a
    .word 0x00000001, 0x00008082
    .word 0x00000000, 0x00008003
    .word 0x00000001, 0x0000808b
    .word 0x00000001, 0x8000000b
    .word 0x00000001, 0x8000008a
    .word 0x00000001, 0x80000081
    .word 0x00000000, 0x80000081
    .word 0x00000000, 0x80000008
    .word 0x00000000, 0x00000083
    .word 0x00000000, 0x80008003
    .word 0x00000001, 0x80008088
    .word 0x00000000, 0x80000088
    .word 0x00000001, 0x00008000
    .word 0x00000000, 0x80008082
.endm
