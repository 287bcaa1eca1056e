/* Keccak-f[1600] on one state, for Helium. order_helium_one.py is the source of the round, and
 * describes the form that the state has while the rounds run. */
#include "keccak_identity.inc"
#include "keccak_helium.inc"
#include "keccak_helium_one_round.inc"

state   .req r0
iota    .req r2
vectors .req r3
low_00  .req r8
high_00 .req r9

@ The addresses of column 0 at rest, in q7.
.macro aim_at_rest
    vldrw.u32 q7, [vectors, #-16]
    vadd.i32 q7, q7, state
.endm

@ The state changes its form in place, so all of it is read first. Seven vectors can stay in
@ registers, and the frame takes the rest.
.macro spread_state
    aim_at_rest
    ldrd low_00, high_00, [state]
    add r1, state, #8
    vld20.32 {q0, q1}, [r1]
    vld21.32 {q0, q1}, [r1]
    vstrw.32 q0, [sp, #64]
    vstrw.32 q1, [sp, #80]
    .irp x, 0, 1
        vldrw.u32 q0, [q7, #8 * \x]
        vldrw.u32 q1, [q7, #8 * \x + 4]
        vstrw.32 q0, [sp, #32 * \x]
        vstrw.32 q1, [sp, #32 * \x + 16]
    .endr
    both_halves vldrw.u32, q0, q1, q7, 16, 4
    both_halves vldrw.u32, q2, q3, q7, 24, 4
    both_halves vldrw.u32, q4, q5, q7, 32, 4
    both_halves vstrw.32, q0, q1, state, .Lcolumn_2
    both_halves vstrw.32, q2, q3, state, .Lcolumn_3
    both_halves vstrw.32, q4, q5, state, .Lcolumn_4
    both_halves vldrw.u32, q0, q1, sp, 0
    both_halves vldrw.u32, q2, q3, sp, 32
    both_halves vldrw.u32, q4, q5, sp, 64
    both_halves vstrw.32, q0, q1, state, .Lcolumn_0
    both_halves vstrw.32, q2, q3, state, .Lcolumn_1
    both_halves vstrw.32, q4, q5, state, .Lrow_0
.endm

.macro both_halves op, low, high, base, at, apart=16
    \op \low, [\base, #\at]
    \op \high, [\base, #\at + \apart]
.endm

@ The way back. Row 0 at rest lies over column 0 and the start of column 2, and over nothing else.
.macro settle_state
    aim_at_rest
    both_halves vldrw.u32, q0, q1, state, .Lcolumn_0
    both_halves vldrw.u32, q2, q3, state, .Lcolumn_1
    both_halves vstrw.32, q0, q1, sp, 0
    both_halves vstrw.32, q2, q3, sp, 32
    both_halves vldrw.u32, q0, q1, state, .Lcolumn_2
    both_halves vldrw.u32, q2, q3, state, .Lcolumn_3
    both_halves vldrw.u32, q4, q5, state, .Lrow_0
    add r1, state, #8
    vst20.32 {q4, q5}, [r1]
    vst21.32 {q4, q5}, [r1]
    strd low_00, high_00, [state]
    both_halves vldrw.u32, q4, q5, state, .Lcolumn_4
    both_halves vstrw.32, q0, q1, q7, 16, 4
    both_halves vstrw.32, q2, q3, q7, 24, 4
    both_halves vstrw.32, q4, q5, q7, 32, 4
    both_halves vldrw.u32, q0, q1, sp, 0
    both_halves vldrw.u32, q2, q3, sp, 32
    both_halves vstrw.32, q0, q1, q7, 0, 4
    both_halves vstrw.32, q2, q3, q7, 8, 4
.endm

@ void saber_keccak_permute(void *state)
@ secret: the state    stack: 232 bytes
hot_function saber_keccak_permute
    enter .Lframe_of_one
    address_of vectors, saber_keccak_vectors + 16
    address_of iota, saber_keccak_iota
    spread_state
    add r1, state, #16              @ the gathers' other bases
    add r10, state, #4
    add r12, state, #20
    mov.w r11, #1 << 23
    mov.w lr, #24
    dls lr, lr
1:  keccak_helium_one_round
    le lr, 1b
    settle_state
    leave .Lframe_of_one
end_function saber_keccak_permute

constants saber_keccak_vectors
    vectors_of_one
saber_keccak_iota:
    each_iota .quad

keccak_is_linked
