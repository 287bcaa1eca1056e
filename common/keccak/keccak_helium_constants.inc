/* Written by common/keccak/tables_helium.py. Do not edit. */

    .equ .Lcolumn_0, 0                  @ its low half
    .equ .Lcolumn_1, 68                 @ its low half
    .equ .Lcolumn_2, 32                 @ its low half
    .equ .Lcolumn_3, 100                @ its low half
    .equ .Lcolumn_4, 136                @ its low half
    .equ .Lrow_0, 168                   @ its low half
    .equ .Lframe_of_one, 128            @ bytes

@ The offsets of a column's lanes at rest; then a round's offsets and counts.
.macro vectors_of_one
    .word 0x0050, 0x00a0, 0x0028, 0x0078
    .word 0x0044, 0x0020, 0x0064, 0x0088
    .word 0x004c, 0x0028, 0x006c, 0x0090
    .word 0x004c, 0x0020, 0x0070, 0x008c
    .word 0xec0c, 0xeb0b, 0x15f5, 0x0eee
    .word 0x01e1, 0xfe1e, 0x1cfc, 0x1bfb
    .word 0x0028, 0x006c, 0x0090, 0x0008
    .word 0x06e6, 0xf717, 0x14f4, 0xe404
    .word 0x0064, 0x0088, 0x0000, 0x0044
    .word 0x19f9, 0xe707, 0x03e3, 0x0aea
    .word 0x0094, 0x000c, 0x0050, 0x002c
    .word 0x08e8, 0xe909, 0xed0d, 0x0fef
    .word 0x0004, 0x0048, 0x0024, 0x0068
    .word 0x12f2, 0x02e2, 0xfd1d, 0xf818
.endm

@ The multipliers that stay in registers.
.macro powers_for_two
    mov.w r5, #1 << 1
    mov.w r6, #1 << 30
    mov.w r7, #1 << 28
    mov.w r8, #1 << 27
    mov.w r9, #1 << 4
    mov.w r10, #1 << 12
    mov.w r11, #1 << 6
    mov.w r12, #1 << 23
.endm

@ Does `step` with each round's constant.
.macro each_iota step
    \step 0x0000000000000001
    \step 0x0000000000008082
    \step 0x800000000000808a
    \step 0x8000000080008000
    \step 0x000000000000808b
    \step 0x0000000080000001
    \step 0x8000000080008081
    \step 0x8000000000008009
    \step 0x000000000000008a
    \step 0x0000000000000088
    \step 0x0000000080008009
    \step 0x000000008000000a
    \step 0x000000008000808b
    \step 0x800000000000008b
    \step 0x8000000000008089
    \step 0x8000000000008003
    \step 0x8000000000008002
    \step 0x8000000000000080
    \step 0x000000000000800a
    \step 0x800000008000000a
    \step 0x8000000080008081
    \step 0x8000000000008080
    \step 0x0000000080000001
    \step 0x8000000080008008
.endm
