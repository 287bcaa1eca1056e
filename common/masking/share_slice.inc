/* Turns one share of 256 packed fields into planes: bit i of plane b is bit b of field i. */
#include "masking.inc"

planes .req r0
fields .req r1
end    .req r2
t0     .req r3
t1     .req r12
t2     .req lr

.macro load_field register, lane
    .if .Lbit % 8
        ldrh.w \register, [fields, #(.Lbit / 8 + .Lwidth * \lane)]
    .else
        ldrb.w \register, [fields, #(.Lbit / 8 + .Lwidth * \lane)]
    .endif
.endm

.macro insert_field row, register, lane
    .if .Lbit % 8
        lsr.w \register, \register, #(.Lbit % 8)
    .endif
    .if \lane
        bfi \row, \register, #(8 * \lane), #8
    .endif
.endm

@ exchange_bits on rows `row` and `row + distance`, as far as they lead to a plane that is wanted.
.macro exchange_rows lower, upper, row, distance, mask
    .if ((\row + \distance) & -\distance) < .Lwanted
        exchange_bits \lower, \upper, \distance, \mask, t0
    .elseif (\row & -\distance) < .Lwanted
        eor.w t0, \upper, \lower, lsr #\distance
        and.w t0, t0, #\mask
        eor.w \lower, \lower, t0, lsl #\distance
    .endif
.endm

.macro transpose_rows w0, w1, w2, w3, row
    exchange_rows \w0, \w2, \row, 2, 0x33333333
    exchange_rows \w1, \w3, (\row + 1), 2, 0x33333333
    exchange_rows \w0, \w1, \row, 1, 0x55555555
    exchange_rows \w2, \w3, (\row + 2), 1, 0x55555555
.endm

@ Planes `first` to `first + count - 1` of 32 fields of `width` bits; count is at most 8.
@ Byte k of row w takes eight bits of field 8k + w, and each byte position is then transposed.
@ Where the fields are not whole bytes, this reads up to a byte beyond them.
.macro slice width, first, count
    .set .Lwidth, \width
    .set .Lbit, \first
    .irp row, r4, r5, r6, r7, r8, r9, r10, r11
        load_field \row, 0
        load_field t0, 1
        load_field t1, 2
        load_field t2, 3
        insert_field \row, \row, 0
        insert_field \row, t0, 1
        insert_field \row, t1, 2
        insert_field \row, t2, 3
        .set .Lbit, .Lbit + \width
    .endr
    .set .Lwanted, \count
    exchange_rows r4, r8, 0, 4, 0x0f0f0f0f
    exchange_rows r5, r9, 1, 4, 0x0f0f0f0f
    exchange_rows r6, r10, 2, 4, 0x0f0f0f0f
    exchange_rows r7, r11, 3, 4, 0x0f0f0f0f
    transpose_rows r4, r5, r6, r7, 0
    transpose_rows r8, r9, r10, r11, 4
    .set .Lplane, \first
    .irp row, r4, r5, r6, r7, r8, r9, r10, r11
        .if .Lplane < \first + \count
            str \row, [planes, #(PLANE_BYTES * .Lplane)]
        .endif
        .set .Lplane, .Lplane + 1
    .endr
.endm

@ A whole routine (uint32_t planes[count][8], const void *fields).
.macro slicer name, width, count
function \name
    enter_gadget
    add end, planes, #PLANE_BYTES
1:  .if \count > 8
        slice \width, 0, 8
        slice \width, 8, (\count - 8)
    .else
        slice \width, 0, \count
    .endif
    adds planes, #4
    adds fields, #(4 * \width)
    cmp planes, end
    bne 1b
    leave_gadget
end_function \name
.endm
