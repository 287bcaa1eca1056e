/* What the Thumb-1 kernels of ML-KEM start with. Each takes at most 44 bytes of stack.
 *
 * plantard_m3.inc derives Plantard's reduction of a number x, from t = x / q modulo 2^32. It needs no
 * rounder where q 2^16 <= x < 2^32. So an operand gets a bias, a multiple of q that makes it
 * positive, and a factor's word is made from the largest representative that this range allows. */
#include "armv6m.inc"
#include "mlkem_m0_constants.inc"

@ x = the r of t = x, within U; or in [0, q), if the shift is lsrs.
.macro plantard_reduce x, modulus, rounder=0, shift=asrs
    \shift \x, \x, #16
    .if \rounder
        adds \x, #\rounder
    .endif
    muls \x, \modulus, \x
    \shift \x, \x, #16
.endm

@ Sets the high register `stop` to so many bytes past `pointer`. Clobbers t.
.macro stop_after bytes, pointer
    .if \bytes < 256
        movs t, #\bytes
    .else
        ldr t, =\bytes
    .endif
    adds t, \pointer
    mov stop, t
.endm

@ As `bne`, for a loop of more than 256 bytes.
.macro far_bne label
    beq 9f
    b \label
9:
.endm

@ out = the field that starts .Lbit bits past `in`, at any address. `byte` holds the last byte from
@ one field to the next. Clobbers t.
.macro next_field out, bits, in, byte
    .set .Lskip, .Lbit % 8
    .if .Lskip + \bits <= 8
        .if .Lskip == 0
            ldrb \byte, [\in, #(.Lbit / 8)]
        .endif
        .if .Lskip + \bits == 8
            lsrs \out, \byte, #.Lskip
        .else
            lsls \out, \byte, #(32 - .Lskip - \bits)
            lsrs \out, \out, #(32 - \bits)
        .endif
    .elseif .Lskip == 0
        ldrb \out, [\in, #(.Lbit / 8)]
    .else
        lsrs \out, \byte, #.Lskip
    .endif
    .set .Lhave, 8 - .Lskip
    .rept (.Lskip + \bits - 1) / 8
        ldrb \byte, [\in, #((.Lbit + .Lhave) / 8)]
        .if .Lhave + 8 <= \bits
            lsls t, \byte, #.Lhave
        .else
            lsls t, \byte, #(32 - \bits + .Lhave)
            lsrs t, t, #(32 - \bits)
        .endif
        orrs \out, t
        .set .Lhave, .Lhave + 8
    .endr
    .set .Lbit, .Lbit + \bits
.endm
