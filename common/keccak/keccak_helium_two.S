/* Keccak-f[1600] on two states at once, for Helium. order_helium_two.py is the source of the round.
 */
#include "keccak_helium.inc"
#include "keccak_helium_two_round.inc"

from    .req r0
to      .req r1
iota    .req r2

@ The frame: theta's effects, the states' addresses, and the two copies that the rounds go between.
.set .Lstates, 5 * 16
.set .Lcopy, .Lstates + 8
.set .Lcopy_bytes, 25 * 16
.set .Lframe_bytes, .Lcopy + 2 * .Lcopy_bytes

@ Does `step` on two lanes at a time, which are then in q0 and q1, and at last on one.
.macro each_lane step
    mov.w lr, #12
    dls lr, lr
.Llanes\@:
    \step 2
    le lr, .Llanes\@
    \step 1
.endm

@ r0 and r1 go through the states, and r3 through a copy.
.macro join lanes
    vldr d0, [r0]
    vldr d1, [r1]
    .if \lanes == 2
        vldr d2, [r0, #8]
        vldr d3, [r1, #8]
    .endif
    vstrw.32 q0, [r3], #16
    .if \lanes == 2
        adds r0, #16
        vstrw.32 q1, [r3], #16
        adds r1, #16
    .endif
.endm

.macro part lanes
    vldrw.u32 q0, [r3], #16
    .if \lanes == 2
        adds r0, #16
        vldrw.u32 q1, [r3], #16
        adds r1, #16
    .endif
    vstr d0, [r0, #16 - 16 * \lanes]
    vstr d1, [r1, #16 - 16 * \lanes]
    .if \lanes == 2
        vstr d2, [r0, #-8]
        vstr d3, [r1, #-8]
    .endif
.endm

@ void saber_keccak_permute_two(void *first, void *second)
@ secret: the states    stack: 992 bytes
hot_function saber_keccak_permute_two
    enter .Lframe_bytes
    strd r0, r1, [sp, #.Lstates]
    add r3, sp, #.Lcopy
    each_lane join
    add from, sp, #.Lcopy
    add to, sp, #.Lcopy + .Lcopy_bytes
    address_of iota, saber_keccak_iota_twice
    powers_for_two
    mov.w lr, #24
    dls lr, lr
1:  keccak_helium_two_round
    mov r3, from
    mov from, to
    mov to, r3
    le lr, 1b
    mov r3, from
    ldrd r0, r1, [sp, #.Lstates]
    each_lane part
    leave .Lframe_bytes
end_function saber_keccak_permute_two

.macro twice constant
    .quad \constant, \constant
.endm

constants saber_keccak_iota_twice
    each_iota twice
