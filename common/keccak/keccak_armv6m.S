/* Keccak-f[1600] for Cortex-M0 and M0+.
 *
 * The state is two planes of 25 words: the even bits of lanes x + 5y, then their odd bits. A lane
 * then turns by turning two words. Rounds go from the state to a copy on the stack and back, so
 * that the five words of each half row leave with one STM. Once a plane is written, its column
 * parities are gathered, starting from the last row, which is still in registers. */
#include "armv6m.inc"
#include "keccak_identity.inc"
#include "keccak_armv6m_constants.inc"

    .equ EVEN, 0
    .equ ODD, 1
    .equ PLANE, 100

@ The frame, after the copy of the state.
    .equ EVEN_PARITIES, 200
    .equ EFFECTS, 220           @ those four of theta's ten effects that no high register holds
    .equ STATE, 236
    .equ IOTA, 240              @ points at the constants of this pair of rounds
    .equ FRAME, 244

source  .req r0
spare   .req r1
b4      .req r2                 @ a half row before chi, so placed that chi leaves it in r0 to r4
b0      .req r3
b1      .req r4
b2      .req r5
b3      .req r6
cursor  .req r7                 @ where the next half row goes

@ Invokes `action` with the home of effect 5 half + x: a high register, or else a slot of the frame.
.macro at_effect in_register, in_frame, register, number
    .set .Lhome, 0
    .irp home, r8, r9, r10, r11, r12, lr
        .if .Lhome == \number
            \in_register \register, \home
        .endif
        .set .Lhome, .Lhome + 1
    .endr
    .if \number >= 6
        \in_frame \register, [sp, #(EFFECTS + 4 * (\number - 6))]
    .endif
.endm

.macro move_to register, home
    mov \home, \register
.endm

.macro keep_effect register, half, x
    at_effect move_to, str, \register, (5*\half+(\x)%5)
.endm

@ ---- Theta's parities and effects ----

.macro gather_pair first, second
    ldm cursor!, {r5, r6}
    eors \first, r5
    eors \second, r6
.endm

@ in: row 4 of a plane in r0 to r4, and `cursor` behind it    out: its parities; `cursor` at row 4
.macro gather_parities
    subs cursor, #PLANE
    .rept 2
        gather_pair r0, r1
        gather_pair r2, r3
        gather_pair r4, r0
        gather_pair r1, r2
        gather_pair r3, r4
    .endr
.endm

.macro keep_even_parities
    gather_parities
    add r5, sp, #EVEN_PARITIES
    stm r5!, {r0-r4}
.endm

@ Even parity x goes into two effects: with the odd parity two columns back, and the turned one two
@ columns on.
.macro effects_of x, back, on
    ldr r5, [sp, #(EVEN_PARITIES + 4 * \x)]
    .if \x == 4
        eors \back, r5
        keep_effect \back, ODD, (\x+4)
    .else
        movs r6, r5
        eors r6, \back
        keep_effect r6, ODD, (\x+4)
    .endif
    .if \x == 0
        movs r6, \on                    @ column 4 still needs it unturned
        rors r6, r7
        eors r5, r6
    .else
        rors \on, r7
        eors r5, \on
    .endif
    keep_effect r5, EVEN, (\x+1)
.endm

@ in: as for gather_parities, of the odd plane
.macro make_effects
    gather_parities
    movs r7, #31
    effects_of 0, r3, r2
    effects_of 1, r4, r3
    effects_of 2, r0, r4
    effects_of 3, r1, r0
    effects_of 4, r2, r1
.endm

@ ---- Half rows ----

@ Pi brings lane (.Lx, y) to place y of row .Lrow, and rho turns plane .Lfrom of it into .Lhalf.
.macro locate y
    .set .Lx, (\y + 3 * .Lrow) % 5
    .irp x, 0, 1, 2, 3, 4
        .if \x == .Lx
            .set .Lrho, .Lrho_\y\()_\x
        .endif
    .endr
    .set .Lfrom, (.Lhalf + .Lrho) % 2
    .set .Lturn, (.Lrho + 1 - .Lhalf) / 2 % 32
    .set .Loffset, PLANE * .Lfrom + 4 * (.Lx + 5 * \y)
.endm

.macro load_from_stack y
    locate \y
    ldr b\y, [sp, #.Loffset]
.endm

@ An immediate offset reaches 124 bytes, so the state takes two goes.
.macro load_near y
    locate \y
    .if .Loffset <= 124
        ldr b\y, [source, #.Loffset]
    .endif
.endm

.macro load_far y
    locate \y
    .if .Loffset > 124
        .if .Lmoved == 0
            adds source, #PLANE
            .set .Lmoved, 1
        .endif
        ldr b\y, [source, #(.Loffset - PLANE)]
    .endif
.endm

.macro theta_rho y
    locate \y
    at_effect mov, ldr, spare, (5*.Lfrom+.Lx)
    eors b\y, spare
    .if .Lturn
        movs spare, #(32 - .Lturn)
        rors b\y, spare
    .endif
.endm

.macro each_place action
    .irp y, 0, 1, 2, 3, 4
        \action \y
    .endr
.endm

.macro chi
    movs r0, b2
    bics r0, b1
    eors r0, b0
    movs r1, b3
    bics r1, b2
    eors r1, b1
    bics b1, b0
    eors b1, b4
    bics b0, b4
    eors b0, b3
    bics b4, b3
    eors b4, b2
.endm

@ `round` is 0 from the state to the stack, and 1 on the way back.
.macro plane round, half
    .set .Lhalf, \half
    .set .Lrow, 0
    .rept 5
        .if \round
            each_place load_from_stack
        .else
            ldr source, [sp, #STATE]
            .set .Lmoved, 0
            each_place load_near
            each_place load_far
        .endif
        each_place theta_rho
        chi
        .if .Lrow == 0
            ldr r5, [sp, #IOTA]
            ldr r5, [r5, #(8 * \round + 4 * \half)]
            eors r0, r5
        .endif
        stm cursor!, {r0-r4}
        .set .Lrow, .Lrow + 1
    .endr
.endm

.macro round number
    plane \number, EVEN
    keep_even_parities
    adds cursor, #20
    plane \number, ODD
.endm

@ void saber_keccak_permute(void *state)
@ secret: the state    stack: 280
hot_function saber_keccak_permute
    save_registers
    sub sp, #FRAME
    str r0, [sp, #STATE]
    ldr r5, =.Liota
    str r5, [sp, #IOTA]
    movs cursor, #80
    adds cursor, r0
    ldm cursor!, {r0-r4}
    keep_even_parities
    adds cursor, #PLANE
    ldm cursor!, {r0-r4}
    b 1f
    .ltorg
1:  make_effects
    mov cursor, sp
    round 0
    make_effects
    ldr cursor, [sp, #STATE]
    round 1
    ldr r5, [sp, #IOTA]
    adds r5, #16
    str r5, [sp, #IOTA]
    ldr r6, =.Liota_end
    cmp r5, r6
    beq 2f
    b 1b
2:  add sp, #FRAME
    restore_registers_and_return
end_function saber_keccak_permute

    .p2align 2
.Liota:
    iota_table
.Liota_end:

keccak_is_linked
