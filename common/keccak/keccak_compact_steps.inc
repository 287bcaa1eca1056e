/* The single steps of the compact round: each macro is one or two instructions and their
 * bookkeeping. `half_row` names the five words that chi is about to make. For each register,
 * .Lturn_NAME is the turn of its word and .Lplace_NAME is where `store` will put it. */
#include "keccak_words.inc"

@ What lies at the stack pointer: the ten effects, five parities and the iota pointer. The copy that
@ a round writes is at .Lwritten. There are two such frames, and each reads the other's copy. The
@ lower has unused bytes before its copy, as nothing may lie below the upper.
.set .Lparities, 40
.set .Liota_pointer, 60
.set .Lbetween_frames, 64 + 200
.set .Lwritten, .Lbetween_frames + 64
.set .Lframe_bytes, .Lbetween_frames + .Lwritten + 200

@ Where in a copy a word lies: in the order in which a round reads them.
.macro place_in_copy result, x, y, half
    look_up_word \result, read_as, \x, \y, \half
    .set \result, 4 * \result
.endm

@ One half of theta's effect on column x. `left` holds the same half of the parity of column
@ x - 1, and `right` the other half of that of column x + 1, which theta rotates by one.
.macro make_effect out, x, half, left, right
    look_up_word .Lturn_\left, parity, ((\x + 4) % 5), 0, \half
    look_up_word .Lturn_\right, parity, ((\x + 1) % 5), 0, (1 - \half)
    .set .Lturn_\right, (.Lturn_\right + 1 - \half) & 31
    look_up_word .Lwanted, effect, \x, 0, \half
    xor_towards \out, \left, \right, .Lwanted
    .set .Leffect_in_\out, 2 * \x + \half
.endm

@ Stores the ten effects, from registers in rising order, and remembers that order.
.macro save_effects registers:vararg
    stm.w sp, {\registers}
    .set .Lslot, 0
    .irp register, \registers
        .irp effect, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
            .if \effect == .Leffect_in_\register
                .set .Lslot_of_\effect, .Lslot
            .endif
        .endr
        .set .Lslot, .Lslot + 4
    .endr
.endm

@ Brings the words that rho and pi take to this half row into w0 to w4.
.macro half_row y, half
    .set .Lrow, \y
    .set .Lhalf, \half
    ldm.w reading!, {w0-w4}
.endm

@ Word x of this half row comes from row x: from which column and half, and so with which effect.
.macro find_source x
    .set .Lsource_x, (\x + 3 * .Lrow) % 5
    .irp column, 0, 1, 2, 3, 4
        .if \column == .Lsource_x
            look_up .Lsource_rho, rho, \column, \x
        .endif
    .endr
    .set .Lsource_half, .Lhalf ^ (.Lsource_rho & 1)
    .set .Lsource_effect, 2 * .Lsource_x + .Lsource_half
.endm

.macro load_effect register, x
    find_source \x
    .irp effect, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
        .if \effect == .Lsource_effect
            ldr \register, [sp, #.Lslot_of_\effect]
        .endif
    .endr
    .set .Leffect_in_\register, .Lsource_effect
.endm

@ Theta and rho on word x.
.macro theta x, effect
    find_source \x
    .if .Leffect_in_\effect != .Lsource_effect
        .error "the register holds another effect"
    .endif
    turn_of_word .Lturn_w\x, .Lsource_x, \x, .Lsource_half
    look_up_word .Lturn_\effect, effect, .Lsource_x, 0, .Lsource_half
    look_up_word .Lchoice, keeps_own, .Lsource_x, \x, .Lsource_half
    xor_keeping w\x, \effect, w\x, .Lchoice
    look_up_word .Lturn_w\x, before_chi, \x, .Lrow, .Lhalf
.endm

@ The last of a half row may overwrite `after`, which saves two bytes where no shift is needed.
.macro chi_of x, out, is_last, here, next, after
    turn_of_word .Lwanted, \x, .Lrow, .Lhalf
    .if \is_last && (.Lturn_\after == .Lturn_\next)
        compute bic, \after, \after, \next
        xor_towards \out, \here, \after, .Lwanted
    .else
        compute bic, \out, \after, \next
        xor_towards \out, \here, \out, .Lwanted
    .endif
    place_in_copy .Lplace_\out, \x, .Lrow, .Lhalf
    .set .Lplace_\out, .Lwritten + .Lplace_\out
.endm

@ out = word x of this half row: here ^ (~next & after).
.macro chi x, out, is_last=0
    .if \x == 0
        chi_of 0, \out, \is_last, w0, w1, w2
    .elseif \x == 1
        chi_of 1, \out, \is_last, w1, w2, w3
    .elseif \x == 2
        chi_of 2, \out, \is_last, w2, w3, w4
    .elseif \x == 3
        chi_of 3, \out, \is_last, w3, w4, w0
    .else
        chi_of 4, \out, \is_last, w4, w0, w1
    .endif
.endm

.macro store register
    str \register, [sp, #.Lplace_\register]
.endm

.macro gather x, word
    add_to_parity par\x, par\x, \word, \x, .Lhalf
.endm

@ The last word of a column's even half: its register takes the parity, which `store` will spill.
.macro complete_parity x, word
    add_to_parity \word, par\x, \word, \x, 0
    .set .Lplace_\word, .Lparities + 4 * \x
.endm
