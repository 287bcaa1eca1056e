/* Keccak-f[1600] for a Cortex-M4 behind flash wait states. Its loop is one round, of under 1 KB, and
 * so stays in an STM32F4's cache. Between permutations the state is that of keccak_armv7m.S.
 *
 * The arithmetic and its order are as in that file too. What differs is there to save bytes:
 *
 * - Rounds go between two copies on the stack, so that every round has the same addresses.
 * - A copy lies in the order in which a round reads it, so one LDM brings a half row.
 * - The stack pointer moves between two frames, so that a 16-bit store reaches every word.
 * - Turns are chosen word by word (words.py), for the most operations without a shift. */
#include "asm.inc"
#include "keccak_identity.inc"
#include "keccak_compact_steps.inc"

name_register w0, 0     @ the five words of a half row
name_register w1, 1
name_register w2, 2
name_register w3, 3
name_register w4, 4
name_register ta, 5     @ effects, and new words until they are stored
name_register tb, 6
name_register tc, 7
name_register par0, 8   @ the parities being gathered
name_register par1, 9
name_register par2, 10
name_register par3, 11
name_register par4, 12
reading .req lr

@ in: the parities' even halves in w0 to w4, their odd halves in par0 to par4, iota's even half in tc
@ out: the effects that row 0 needs, for words 0 to 4, in ta, par2, par1, tb, tc; iota's in par4
.macro make_effects
    make_effect ta, 0, 0, w4, par1
    make_effect par1, 2, 1, par1, w3
    make_effect tb, 3, 1, par2, w4
    make_effect w4, 0, 1, par4, w1
    make_effect par2, 1, 0, w0, par2
    make_effect w1, 2, 0, w1, par3
    make_effect w0, 4, 1, par3, w0
    make_effect par3, 1, 1, par0, w2
    make_effect w2, 3, 0, w2, par4
    mov par4, tc
    make_effect tc, 4, 0, w3, par0
    save_effects w0, w1, w2, w4, ta, tb, tc, par1, par2, par3
.endm

@ Chi for these words, which start their parities.
.macro chi_starting columns:vararg
    .irp x, \columns
        chi \x, par\x
        store par\x
    .endr
.endm

@ Chi for these words, by way of one register.
.macro chi_gathering out, columns:vararg
    .irp x, \columns
        chi \x, \out
        store \out
        gather \x, \out
    .endr
.endm

@ The same for a word that is stored after the next loads, where that takes no cycle.
.macro chi_holding out, x, is_last=0
    chi \x, \out, \is_last
    gather \x, \out
.endm

@ Loads the effect for word x, stores the word that was held, and applies theta.
.macro theta_storing held, x, effect
    load_effect \effect, \x
    store \held
    theta \x, \effect
.endm

@ The same for two words.
.macro thetas_storing held, x, effect, other_x, other_effect
    load_effect \effect, \x
    theta_storing \held, \other_x, \other_effect
    theta \x, \effect
.endm

@ Each half row starts with the effects that the one before it has left in registers.
.macro even_half
    half_row 0, 0
    theta 0, ta
    theta 1, par2
    theta 2, par1
    theta 3, tb
    theta 4, tc
    chi 0, par0
    eor.w par0, par0, par4          @ iota
    store par0
    chi_starting 1, 2, 3
    chi 4, par4, is_last=1

    half_row 2, 0
    theta 2, tb
    theta 3, tc
    theta 4, ta
    thetas_storing par4, 0, ta, 1, tc
    chi_gathering ta, 1, 2, 3, 4
    chi_holding ta, 0, is_last=1

    half_row 4, 0
    theta 0, tc
    theta 1, tb
    thetas_storing ta, 3, tb, 2, tc
    chi_holding tb, 0
    theta_storing tb, 4, ta
    chi_gathering tb, 2, 3, 4
    chi_holding tb, 1, is_last=1

    half_row 3, 0
    theta 0, tc
    theta 2, ta
    thetas_storing tb, 1, ta, 4, tc
    chi_holding tb, 4
    theta_storing tb, 3, ta
    chi_gathering tb, 1, 2, 3
    chi_holding tb, 0, is_last=1

    half_row 1, 0
    theta 0, tc
    theta 4, ta
    theta_storing tb, 2, tc
    load_effect tb, 1
    load_effect tc, 3
    theta 1, tb
    theta 3, tc
    .irp x, 1, 2, 3, 4, 0
        chi \x, tc, (\x == 0)
        store tc
        complete_parity \x, tc
        .if \x != 0
            store tc
        .endif
    .endr
.endm

.macro odd_half
    half_row 4, 1
    theta 0, ta
    theta 2, tb
    theta_storing tc, 1, ta
    chi 0, par0
    thetas_storing par0, 3, ta, 4, tc
    chi_starting 1, 2, 3
    chi 4, par4, is_last=1

    half_row 3, 1
    theta 0, tb
    theta 2, tc
    load_effect ta, 1
    thetas_storing par4, 3, tb, 4, tc
    theta 1, ta
    chi_gathering ta, 1, 2, 3, 4
    chi_holding ta, 0, is_last=1

    half_row 1, 1
    theta 0, tc
    theta 4, tb
    thetas_storing ta, 2, tb, 1, tc
    chi_holding tb, 4
    theta_storing tb, 3, ta
    chi_gathering tb, 1, 2, 3
    chi_holding tb, 0, is_last=1

    half_row 2, 1
    theta 0, ta
    theta 3, tc
    theta_storing tb, 1, ta
    load_effect ta, 2
    load_effect tb, 4
    theta 2, ta
    theta 4, tb
    chi_gathering ta, 0, 2, 3, 4
    chi_holding ta, 1, is_last=1

    half_row 0, 1
    theta 0, tb
    theta 4, tc
    theta_storing ta, 3, tb
    chi_holding tc, 3
    theta_storing tc, 1, ta
    chi_holding tc, 4
    theta_storing tc, 2, ta
    chi_gathering tc, 1
    chi 2, tc
    chi 0, tb, is_last=1
.endm

@ in: words 2 and 0 of the last half row in tc and tb    out: as make_effects wants them
.macro close_round
    ldr ta, [sp, #.Liota_pointer]
    store tc
    gather 2, tc
    ldm ta!, {w1, tc}
    eors tb, w1                     @ iota
    gather 0, tb
    .irp x, 0, 1, 2, 3, 4
        ldr w\x, [sp, #.Lparities + 4 * \x]
    .endr
    store tb
    sub.w tb, reading, #.Lwritten + 200     @ the frame that writes the copy just read
    add.w reading, sp, #.Lwritten
    mov sp, tb
    str ta, [sp, #.Liota_pointer]
.endm

@ A word of the state at rest, which ta and tb point into, within a 16-bit reach.
.macro access_resting op, register, x, y, half
    .if \y < 3
        \op \register, [ta, #8 * (\x + 5 * \y) + 4 * \half]
    .else
        \op \register, [tb, #8 * (\x + 5 * (\y - 3)) + 4 * \half]
    .endif
.endm

@ Turns one half of the state into the upper frame's copy, and gathers its parities.
.macro copy_in half
    .irp y, 0, 1, 2, 3, 4
        .irp x, 0, 1, 2, 3, 4
            access_resting ldr, w\x, \x, \y, \half
        .endr
        .irp x, 0, 1, 2, 3, 4
            turn_of_word .Lturn_w\x, \x, \y, \half
            .if .Lturn_w\x
                ror.w w\x, w\x, #.Lturn_w\x
            .endif
            place_in_copy .Lplace, \x, \y, \half
            str w\x, [sp, #.Lbetween_frames + .Lwritten + .Lplace]
            .if \y == 0
                mov par\x, w\x
                .set .Lturn_par\x, .Lturn_w\x
            .else
                add_to_parity par\x, par\x, w\x, \x, \half
            .endif
        .endr
    .endr
.endm

@ Settles the next five words of the copy: those that this half row would read.
.macro copy_out y, half
    half_row \y, \half
    .irp x, 0, 1, 2, 3, 4
        find_source \x
        turn_of_word .Lowed, .Lsource_x, \x, .Lsource_half
        .if .Lowed
            ror.w w\x, w\x, #32 - .Lowed
        .endif
        access_resting str, w\x, .Lsource_x, \x, .Lsource_half
    .endr
.endm

@ void saber_keccak_permute(void *state)
@ in, out: the state at rest    secret: the state    stack: 832 bytes
hot_function saber_keccak_permute
    push {r0, r4-r11, lr}
    sub.w sp, sp, #.Lframe_bytes
    mov ta, r0
    add.w tb, r0, #3 * 40
    copy_in 0
    stm.w sp, {par0-par4}
    copy_in 1
    adr.w ta, .Liota
    str ta, [sp, #.Liota_pointer]
    add.w reading, sp, #.Lbetween_frames + .Lwritten
    ldm.w sp, {w0-w4}
    movs tc, #1                     @ the even half of round 0's constant
    b .Lround

    .p2align 4                      @ a line of flash
.Lround:
    make_effects
    even_half
    odd_half
    close_round
    cmp tc, #.Lno_more_rounds
    bne.w .Lround

    ldr ta, [sp, #.Lframe_bytes]
    add.w tb, ta, #3 * 40
    .irp y, 0, 2, 4, 3, 1
        copy_out \y, 0
    .endr
    .irp y, 4, 3, 1, 2, 0
        copy_out \y, 1
    .endr
    add.w sp, sp, #.Lframe_bytes + 4
    pop {r4-r11, pc}

    .p2align 2
.Liota:
    iota_pairs
end_function saber_keccak_permute

keccak_is_linked
