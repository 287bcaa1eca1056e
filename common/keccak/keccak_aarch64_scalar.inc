// A round of Keccak on one state in the general registers. Lane (x, y) is axy.
//
// The Cortex-A72 has two pipes for plain logic and a third for shifted operands. The round gives
// the third a share of the work throughout. Half of rho's rotations are shifted ORRs. The first
// lane of each row skips its rotation, and owes it until the next rho: chi and theta make up for
// that in their operands.

.macro scalar_row_names y, r0, r1, r2, r3, r4
    a0\y .req \r0
    a1\y .req \r1
    a2\y .req \r2
    a3\y .req \r3
    a4\y .req \r4
.endm

    scalar_row_names 0, x5, x6, x7, x8, x9
    scalar_row_names 1, x10, x11, x12, x13, x14
    scalar_row_names 2, x15, x16, x17, x19, x20
    scalar_row_names 3, x21, x22, x23, x24, x25
    scalar_row_names 4, x26, x27, x28, x29, x30
    t0 .req x0
    t1 .req x1
    t2 .req x2
    t3 .req x3
    t4 .req x4

// Where theta's effect on each lane lies, and lane (1, 1) between pi and chi.
.irp y, 0, 1, 2, 3, 4
    effect_1\y .req x2
    effect_2\y .req x1
    effect_3\y .req x0
    effect_4\y .req x3
.endr
    waiting .req x4

// owed_xy: the left rotation that lane (x, y) is owed between rounds.
.irp y, 0, 1, 2, 3, 4
    .equ owed_1\y, 0
    .equ owed_2\y, 0
    .equ owed_3\y, 0
    .equ owed_4\y, 0
.endr
    .equ owed_01, rho_30
    .equ owed_02, rho_10
    .equ owed_03, rho_40
    .equ owed_04, rho_20

// Every instruction of the round goes through here, so that any stretch of it can be assembled.
.macro op instruction:vararg
    .if scalar_at >= scalar_from && scalar_at < scalar_to
        \instruction
    .endif
    .set scalar_at, scalar_at + 1
.endm

.macro scalar_effect out, left, right
    op eor \out, \left, \right, ror #63
.endm

.macro scalar_apply lane
    op eor a\lane, a\lane, effect_\lane
.endm

// Five spare registers do not hold five parities and an effect. So column 0 takes its effect
// before the parity of column 2 is summed.
.macro scalar_theta
    op eor t2, a00, a01, ror #(64 - owed_01)
    op eor t4, a40, a41
    op eor t1, a10, a11
    .irp y, 4, 3, 2
        op eor t2, t2, a0\y, ror #(64 - owed_0\y)
        op eor t4, t4, a4\y
        op eor t1, t1, a1\y
    .endr
    op eor t3, a30, a31
    op eor t3, t3, a34
    scalar_effect t0, t4, t1
    op eor t3, t3, a33
    op eor t3, t3, a32
    scalar_effect effect_20, t1, t3
    scalar_effect effect_40, t3, t2
    op eor a00, a00, t0
    .irp y, 4, 3, 1, 2
        op eor a0\y, a0\y, t0, ror #owed_0\y
    .endr
    op eor t0, a24, a22
    scalar_apply 24
    op eor t0, t0, a23
    scalar_apply 22
    op eor t0, t0, a21
    scalar_apply 41
    op eor t0, t0, a20
    scalar_apply 42
    scalar_effect effect_10, t2, t0
    scalar_apply 43
    scalar_effect effect_30, t0, t4
    scalar_apply 44
.endm

// Rho and pi: lane `from` goes to `to`. `ahead` is a later lane, which takes its effect meanwhile.
.macro scalar_move to, from, ahead
    .ifnb \ahead
        scalar_apply \ahead
    .endif
    op orr a\to, xzr, a\from, ror #((128 - rho_\from - owed_\from) & 63)
.endm

// The same on a plain pipe.
.macro scalar_move_plain to, from
    op ror a\to, a\from, #((128 - rho_\from - owed_\from) & 63)
.endm

// A lane that goes to the start of a row takes its effect on the way, and still owes its rotation.
.macro scalar_move_owing to, from
    op eor a\to, a\from, effect_\from
.endm

// Pi is one cycle of 24 lanes. Each moves into the register that the one before has left.
.macro scalar_rho_pi
    op ror waiting, a41, #(64 - rho_41)
    scalar_move 41, 24
    scalar_move_plain 24, 42
    scalar_move 42, 04, 32
    scalar_move_owing 04, 20
    scalar_move 20, 22, 34
    scalar_move_plain 22, 32
    scalar_move 32, 43, 14
    scalar_move_plain 43, 34
    scalar_move 34, 03, 31
    scalar_move_owing 03, 40
    scalar_move 40, 44, 13
    scalar_move_plain 44, 14
    scalar_move 14, 31, 33
    scalar_move_plain 31, 13
    scalar_move 13, 01, 23
    scalar_move_owing 01, 30
    scalar_move 30, 33, 12
    scalar_move_plain 33, 23
    scalar_move 23, 12, 21
    scalar_move_plain 12, 21
    scalar_move 21, 02, 11
    scalar_move_owing 02, 10
    scalar_move 10, 11
.endm

// Chi on a row whose first lane owes a rotation, and whose second lies in `second`.
.macro scalar_chi y, second
    op bic t3, a0\y, a4\y, ror #owed_0\y
    op bic t0, a2\y, \second
    op bic t1, a3\y, a2\y
    op bic t2, a4\y, a3\y
    op eor a2\y, a2\y, t2
    op bic t2, \second, a0\y, ror #(64 - owed_0\y)
    op eor a1\y, \second, t1
    op eor a0\y, a0\y, t0, ror #owed_0\y
    op eor a3\y, a3\y, t3, ror #(64 - owed_0\y)
    op eor a4\y, a4\y, t2
.endm

.macro scalar_chi_row_0
    op bic t0, a20, a10
    op bic t1, a30, a20
    op bic t2, a40, a30
    op bic t3, a00, a40
    op eor a20, a20, t2
    op bic t2, a10, a00
    op eor a00, a00, t0
    op eor a10, a10, t1
    op eor a30, a30, t3
    op eor a40, a40, t2
.endm

// The frame holds the address of the latest round constant, and that of the last. This takes the
// next into t4, and leaves in the flags whether it is the last.
.macro scalar_next_iota
    op ldp t4, t1, [sp, #IOTA_AT]
    op add t0, t4, #8
    op str t0, [sp, #IOTA_AT]
    op cmp t0, t1
    op ldr t4, [t4, #8]
.endm

    .equ SCALAR_ROUND, 126          // instructions

// Instructions `from` to `to` - 1 of the round.
.macro scalar_round from=0, to=SCALAR_ROUND
    .set scalar_from, \from
    .set scalar_to, \to
    .set scalar_at, 0
    scalar_theta
    scalar_rho_pi
    scalar_chi 1, waiting
    scalar_next_iota
    scalar_chi 4, a14
    scalar_chi_row_0
    op eor a00, a00, t4
    scalar_chi 3, a13
    scalar_chi 2, a12
    .if scalar_at != SCALAR_ROUND
        .error "SCALAR_ROUND is not the length of the round"
    .endif
.endm

// `pair` is ldp or stp, and `single` ldr or str.
.macro scalar_state pair, single, at
    \pair a34, a44, [\at, #184]
    \pair a14, a24, [\at, #168]
    \pair a43, a04, [\at, #152]
    \pair a23, a33, [\at, #136]
    \pair a03, a13, [\at, #120]
    \pair a32, a42, [\at, #104]
    \pair a12, a22, [\at, #88]
    \pair a41, a02, [\at, #72]
    \pair a21, a31, [\at, #56]
    \pair a01, a11, [\at, #40]
    \pair a30, a40, [\at, #24]
    \pair a10, a20, [\at, #8]
    \single a00, [\at]
.endm
