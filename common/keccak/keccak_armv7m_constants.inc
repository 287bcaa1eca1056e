/* Written by common/keccak/tables.py. Do not edit. */

@ One symbol for each column x, with the entry of lane (x, y) in bits 6y to 6y + 5.
@ How far rho turns a lane to the left:
.set .Lrho_0, 0x12a43900  @ 0, 36, 3, 41, 18
.set .Lrho_1, 0x02b4ab01  @ 1, 44, 10, 45, 2
.set .Lrho_2, 0x3d3eb1be  @ 62, 6, 43, 15, 61
.set .Lrho_3, 0x38559ddc  @ 28, 55, 25, 21, 56
.set .Lrho_4, 0x0e22751b  @ 27, 20, 39, 8, 14
@ The left rotation that a lane is still owed between rounds:
.set .Lresting_0, 0x2a1c1cc0  @ 0, 51, 1, 7, 42
.set .Lresting_1, 0x0e7b202c  @ 44, 0, 50, 30, 14
.set .Lresting_2, 0x132b0f57  @ 23, 61, 48, 10, 19
.set .Lresting_3, 0x23ef4b6c  @ 44, 45, 52, 59, 35
.set .Lresting_4, 0x023cca7a  @ 58, 41, 12, 15, 2

@ The odd half of the constant of round 22, unlike that of rounds 2, 6, 10, 14 and 18.
.set .Liota_22_odd, 0x00008000

@ In order of use: even rounds start with the even half, odd rounds with the odd half.
@ The very last word, the even half of round 23, is zero.
.macro iota_table
    .word 0x00000001, 0x00000000
    .word 0x00000089, 0x00000000
    .word 0x00000000, 0x8000008b
    .word 0x80008080, 0x00000000
    .word 0x00000001, 0x0000008b
    .word 0x00008000, 0x00000001
    .word 0x00000001, 0x80008088
    .word 0x80000082, 0x00000001
    .word 0x00000000, 0x0000000b
    .word 0x0000000a, 0x00000000
    .word 0x00000001, 0x00008082
    .word 0x00008003, 0x00000000
    .word 0x00000001, 0x0000808b
    .word 0x8000000b, 0x00000001
    .word 0x00000001, 0x8000008a
    .word 0x80000081, 0x00000001
    .word 0x00000000, 0x80000081
    .word 0x80000008, 0x00000000
    .word 0x00000000, 0x00000083
    .word 0x80008003, 0x00000000
    .word 0x00000001, 0x80008088
    .word 0x80000088, 0x00000000
    .word 0x00000001, 0x00008000
    .word 0x80008082, 0x00000000
.endm
