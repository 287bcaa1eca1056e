/* Packed fields, lowest bit first, at any address.
 *
 * Each lane works through a run of fields of its own, which is a whole number of bytes. So all
 * lanes shift alike, and a byte of each comes by one gather or goes by one scatter. A stream is a
 * pointer, the lanes' offsets from it, and a vector for the byte that is partly done. Lanes have a
 * `width` of 32 or 16 bits. */
#include "helium.inc"

@ Changes r12.
.macro lanes_apart offsets, bytes, width=32
    mov r12, #0
    vidup.u\width \offsets, r12, #1
    mov r12, #\bytes
    vmul.i\width \offsets, \offsets, r12
.endm

@ `pointer` is one of r0 to r7.
.macro open_stream pointer, offsets, bits, run=8, width=32
    lanes_apart \offsets, (\bits*\run/8), \width
    .set .Lbits_\pointer, \bits
    .set .Lothers_\pointer, (128 / \width - 1) * \bits * \run / 8
    .set .Lpart_\pointer, 0         @ the bits of a byte that are yet to be taken, or stored
.endm

@ These two stand around a turn of one run a lane, and take lr. The end names the turn's streams.
.macro start_runs turns
    mov.w lr, #\turns
    dls lr, lr
1:
.endm

.macro end_runs pointers:vararg
    .irp pointer, \pointers
        adds \pointer, #.Lothers_\pointer
    .endr
    le lr, 1b
.endm

.macro each_of_a_run step
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        \step \n
    .endr
.endm

@ The next field, with some of the one after it above.
.macro take_field field, pointer, offsets, byte, width=32
    .set .Lbits, .Lbits_\pointer
    .set .Lhave, .Lpart_\pointer
    .if .Lhave
        vshr.u\width \field, \byte, #8 - .Lhave
    .endif
    .rept (.Lbits - .Lhave + 7) / 8
        .if .Lhave == 0 && .Lbits >= 8
            vldrb.u\width \field, [\pointer, \offsets]
            adds \pointer, #1
        .else
            vldrb.u\width \byte, [\pointer, \offsets]
            adds \pointer, #1
            vsli.\width \field, \byte, #.Lhave
        .endif
        .set .Lhave, .Lhave + 8
    .endr
    .set .Lpart_\pointer, .Lhave - .Lbits
.endm

@ The next field alone, of up to 20 bits, in 32-bit lanes.
.macro read_field field, pointer, offsets, byte
    take_field \field, \pointer, \offsets, \byte
    .irp place, 0xff, 0xff00, 0xff0000
        .if ((1 << .Lhave) - (1 << .Lbits)) & \place
            vbic.i32 \field, #((1 << .Lhave) - (1 << .Lbits)) & \place
        .endif
    .endr
.endm

@ A lane must hold the field and seven more bits. Whatever lies above the field's is dropped.
.macro write_field field, pointer, offsets, byte, width=32
    vsli.\width \byte, \field, #.Lpart_\pointer
    .set .Lpart_\pointer, .Lpart_\pointer + .Lbits_\pointer
    .rept .Lpart_\pointer / 8
        vstrb.\width \byte, [\pointer, \offsets]
        adds \pointer, #1
        .set .Lpart_\pointer, .Lpart_\pointer - 8
        .if .Lpart_\pointer
            vshr.u\width \byte, \byte, #8
        .endif
    .endr
.endm
