/* Keccak-f[1600] for the Cortex-M7 and M33. order_scalar.py is the source of the round. The state
 * rests as the rounds leave it: interleaved, and with the turns of words.py. */
#include "asm.inc"
#include "keccak_identity.inc"
#include "keccak_words.inc"
#include "keccak_ordered_round.inc"

name_register state, 0
name_register w0, 1
name_register w1, 2
name_register w2, 3
name_register w3, 4
name_register w4, 5
name_register iota, 7   @ as a round begins: the even half of its constant,
name_register par0, 8   @ and the odd halves of the parities
name_register par1, 9
name_register par2, 10
name_register par3, 11
name_register par4, 12

@ The frame: theta's ten effects, the even halves of the parities, and the iota pointer.
.set .Lparities, 40
.set .Liota_pointer, 60
.set .Lframe_bytes, 68

.macro load_row registers, y, half
    .irp x, 0, 1, 2, 3, 4
        ldr \registers\x, [state, #8 * (\x + 5 * \y) + 4 * \half]
        turn_of_word .Lturn_\registers\x, \x, \y, \half
    .endr
.endm

@ Each word of the next row is loaded as soon as its register is free.
.macro first_parities half
    load_row par, 0, \half
    load_row w, 1, \half
    .irp y, 2, 3, 4, 5
        .irp x, 0, 1, 2, 3, 4
            add_to_parity par\x, par\x, w\x, \x, \half
            .if \y < 5
                ldr w\x, [state, #8 * (\x + 5 * \y) + 4 * \half]
                turn_of_word .Lturn_w\x, \x, \y, \half
            .elseif \half == 0
                str par\x, [sp, #.Lparities + 4 * \x]
            .endif
        .endr
    .endr
.endm

.macro set_places x, y, rounds
    place .Lat_\x\y\()0, \x, \y, 0, \rounds
    place .Lat_\x\y\()1, \x, \y, 1, \rounds
.endm

.macro round number
    .irp x, 0, 1, 2, 3, 4
        .irp y, 0, 1, 2, 3, 4
            set_places \x, \y, \number
        .endr
    .endr
    keccak_ordered_round
.endm

@ void saber_keccak_permute(void *state)
@ in, out: the state at rest    secret: the state    stack: 104 bytes
hot_function saber_keccak_permute
    push.w {r4-r11, lr}
    sub sp, #.Lframe_bytes
    adr.w iota, .Liota
    str iota, [sp, #.Liota_pointer]
    first_parities 0
    first_parities 1
    movs iota, #1
    b .Lrounds

    .p2align 2
.Liota:
    iota_pairs

.Lrounds:
    round 0
    round 1
    round 2
    round 3
    cmp iota, #.Lno_more_rounds
    bne.w .Lrounds
    add sp, #.Lframe_bytes
    pop.w {r4-r11, pc}
end_function saber_keccak_permute

keccak_is_linked
