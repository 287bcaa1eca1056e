/* Written by common/keccak/tables.py. Do not edit. */

// rho_xy: how far rho turns lane (x, y) to the left.
    .equ rho_00, 0
    .equ rho_01, 36
    .equ rho_02, 3
    .equ rho_03, 41
    .equ rho_04, 18
    .equ rho_10, 1
    .equ rho_11, 44
    .equ rho_12, 10
    .equ rho_13, 45
    .equ rho_14, 2
    .equ rho_20, 62
    .equ rho_21, 6
    .equ rho_22, 43
    .equ rho_23, 15
    .equ rho_24, 61
    .equ rho_30, 28
    .equ rho_31, 55
    .equ rho_32, 25
    .equ rho_33, 21
    .equ rho_34, 56
    .equ rho_40, 27
    .equ rho_41, 20
    .equ rho_42, 39
    .equ rho_43, 8
    .equ rho_44, 14

.macro iota_table
    .quad 0x0000000000000001
    .quad 0x0000000000008082
    .quad 0x800000000000808a
    .quad 0x8000000080008000
    .quad 0x000000000000808b
    .quad 0x0000000080000001
    .quad 0x8000000080008081
    .quad 0x8000000000008009
    .quad 0x000000000000008a
    .quad 0x0000000000000088
    .quad 0x0000000080008009
    .quad 0x000000008000000a
    .quad 0x000000008000808b
    .quad 0x800000000000008b
    .quad 0x8000000000008089
    .quad 0x8000000000008003
    .quad 0x8000000000008002
    .quad 0x8000000000000080
    .quad 0x000000000000800a
    .quad 0x800000008000000a
    .quad 0x8000000080008081
    .quad 0x8000000000008080
    .quad 0x0000000080000001
    .quad 0x8000000080008008
.endm
