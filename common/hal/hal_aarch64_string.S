/* The memcpy and memset of AArch64 images: 32 bytes a turn, then 8, then 1. Those of a real C
 * library are chosen when the program starts, which a bare image cannot do. */
.macro routine name, copies
    .section .text.\name, "ax", %progbits
    .weak \name
    .type \name, %function
\name:
    mov x3, x0
    .if \copies == 0
    dup v0.16b, w1
    mov v1.16b, v0.16b
    .endif
    turns \copies, 32, p, q0, q1
    add x2, x2, #32
    turns \copies, 8, r, d0
    add x2, x2, #8
    turns \copies, 1, r, b0
    ret
.endm

.macro turns copies, bytes, form, registers:vararg
    b 2f
1:  .if \copies
    ld\form \registers, [x1], #\bytes
    .endif
    st\form \registers, [x3], #\bytes
2:  subs x2, x2, #\bytes
    b.hs 1b
.endm

    routine memcpy, 1
    routine memset, 0

    .section .note.GNU-stack, "", %progbits
