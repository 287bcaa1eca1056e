// A round of Keccak, without iota, on two states in the Neon registers of Armv8.0.
//
// A rotation is SHL and USRA, as SRI would hold the Cortex-A72's one shifter for two cycles. The
// shifter sets the pace of rho, so most of the `beside` slots for other work lie there.

.irp y, 0, 1, 2, 3, 4
    veffect_0\y .req v30
    veffect_1\y .req v26
    veffect_2\y .req v29
    veffect_3\y .req v31
    veffect_4\y .req v27
.endr

.macro vector_xor out, a, b
    eor \out\().16b, \a\().16b, \b\().16b
.endm

// Row y joins the parity of column x, in the order in which chi leaves the rows.
.macro neon_parity x, y
    .if \y == 1
        vector_xor u\x, l\x\()4, l\x\()1
    .else
        vector_xor u\x, u\x, l\x\y
    .endif
.endm

.macro neon_turn_start out, parity
    add \out\().2d, \parity\().2d, \parity\().2d
.endm

.macro neon_turn_finish out, parity
    usra \out\().2d, \parity\().2d, #63
.endm

.macro neon_apply lane
    vector_xor l\lane, l\lane, veffect_\lane
.endm

.macro neon_theta
    .irp y, 1, 3, 2, 0
        .irp x, 1, 4, 3, 2, 0
            neon_parity \x, \y
        .endr
        beside 3
    .endr
    neon_turn_start veffect_00, u1
    neon_turn_start veffect_30, u4
    beside 2
    neon_turn_finish veffect_00, u1
    neon_turn_finish veffect_30, u4
    beside 2
    vector_xor veffect_00, veffect_00, u4
    neon_turn_start veffect_20, u3
    vector_xor veffect_30, veffect_30, u2
    neon_turn_finish veffect_20, u3
    beside 3
    vector_xor veffect_20, veffect_20, u1
    neon_turn_start veffect_10, u2
    neon_turn_finish veffect_10, u2
    beside 2
    neon_turn_start veffect_40, u0
    neon_turn_finish veffect_40, u0
    neon_apply 04
    neon_apply 01
    beside 3
    neon_apply 00
    vector_xor veffect_10, veffect_10, u0
    vector_xor veffect_40, veffect_40, u3
    beside 2
.endm

.macro neon_rotate_start out, from
    .if rho_\from == 1
        add \out\().2d, l\from\().2d, l\from\().2d
    .else
        shl \out\().2d, l\from\().2d, #rho_\from
    .endif
.endm

.macro neon_rotate_finish out, from
    usra \out\().2d, l\from\().2d, #(64 - rho_\from)
.endm

// Rho and pi on two lanes. Those that move next take their effects meanwhile.
.macro neon_moves to, from, other_to, other_from, next, other_next
    neon_rotate_start \to, \from
    neon_rotate_start \other_to, \other_from
    beside 2
    .ifnb \next
        neon_apply \next
        neon_apply \other_next
    .endif
    beside 2
    neon_rotate_finish \to, \from
    neon_rotate_finish \other_to, \other_from
    beside 2
.endm

// Pi's cycle of 24 lanes, in two halves side by side. The first lane of each goes to a spare
// register, u0 or u3, where chi finds it.
.macro neon_rho_pi
    neon_moves u0, 04, u3, 01, 20, 30
    neon_moves l04, 20, l01, 30, 22, 33
    neon_moves l20, 22, l30, 33, 32, 23
    neon_moves l22, 32, l33, 23, 43, 12
    neon_moves l32, 43, l23, 12, 34, 21
    neon_moves l43, 34, l12, 21, 03, 02
    neon_moves l34, 03, l21, 02, 40, 10
    neon_moves l03, 40, l02, 10, 44, 11
    neon_moves l40, 44, l10, 11, 14, 41
    neon_moves l44, 14, l11, 41, 31, 24
    neon_moves l14, 31, l41, 24, 13, 42
    neon_moves l31, 13, l24, 42
.endm

.macro neon_and_not out, a, b
    bic \out\().16b, \a\().16b, \b\().16b
.endm

// Chi on row y, whose lanes lie in b0 to b4.
.macro neon_chi y, b0, b1, b2, b3, b4
    neon_and_not u1, \b2, \b1
    neon_and_not u2, \b3, \b2
    beside 1
    neon_and_not u4, \b4, \b3
    neon_and_not u5, \b0, \b4
    beside 1
    neon_and_not u6, \b1, \b0
    vector_xor l0\y, \b0, u1
    beside 1
    vector_xor l1\y, \b1, u2
    vector_xor l2\y, \b2, u4
    beside 1
    vector_xor l3\y, \b3, u5
    vector_xor l4\y, \b4, u6
    beside 1
.endm

.macro vector_round
    neon_theta
    neon_rho_pi
    neon_chi 4, l04, l14, l24, l34, l44
    neon_chi 1, l01, l11, l21, l31, l41
    neon_chi 3, l03, u3, l23, l33, l43
    neon_chi 2, l02, l12, l22, l32, u0
    neon_chi 0, l00, l10, l20, l30, l40
.endm
