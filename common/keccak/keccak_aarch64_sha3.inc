// A round of Keccak, without iota, on two states with the SHA3 instructions of Armv8.2.

// Where theta's effect on each lane lies.
.irp y, 0, 1, 2, 3, 4
    veffect_0\y .req v30
    veffect_1\y .req v25
    veffect_2\y .req v26
    veffect_3\y .req v27
    veffect_4\y .req v28
.endr

.macro sha3_xor3 out, a, b, c
    eor3 \out\().16b, \a\().16b, \b\().16b, \c\().16b
    beside 2
.endm

.macro sha3_parity x
    sha3_xor3 u\x, l\x\()2, l\x\()1, l\x\()3
    sha3_xor3 u\x, u\x, l\x\()4, l\x\()0
.endm

.macro sha3_theta
    .irp x, 1, 4, 3, 2, 0
        sha3_parity \x
    .endr
    rax1 veffect_00.2d, u4.2d, u1.2d
    rax1 veffect_20.2d, u1.2d, u3.2d
    rax1 veffect_40.2d, u3.2d, u0.2d
    beside 4
    rax1 veffect_10.2d, u0.2d, u2.2d
    rax1 veffect_30.2d, u2.2d, u4.2d
    beside 4
.endm

// Theta's effect, rho and pi: each lane of the list moves into the register of the one before.
.macro sha3_moves out, from, rest:vararg
    xar \out\().2d, l\from\().2d, veffect_\from\().2d, #((64 - rho_\from) & 63)
    beside 2
    .ifnb \rest
        sha3_moves l\from, \rest
    .endif
.endm

// out = a ^ (~b & c)
.macro sha3_chi_lane out, a, b, c
    bcax \out\().16b, \a\().16b, \c\().16b, \b\().16b
    beside 2
.endm

// Chi on row y, whose first two lanes lie outside it.
.macro sha3_chi y, b0, b1
    sha3_chi_lane l0\y, \b0, \b1, l2\y
    sha3_chi_lane l1\y, \b1, l2\y, l3\y
    sha3_chi_lane l2\y, l2\y, l3\y, l4\y
    sha3_chi_lane l3\y, l3\y, l4\y, \b0
    sha3_chi_lane l4\y, l4\y, \b0, \b1
.endm

// Chi writes the first two lanes of a row before it has done with their inputs. So those inputs
// wait in the first two lanes of the row that comes next, and those of row 4 in u4 and u6.
.macro vector_round
    sha3_theta
    sha3_moves u4, 20, 22, 32, 43, 34, 03, 30
    sha3_moves l30, 33, 23, 12, 11, 21, 02, 00
    sha3_moves u6, 31, 13, 41, 24, 42, 04
    sha3_moves l04, 40, 44, 14, 01, 10
    sha3_chi 0, l02, l12
    sha3_chi 2, l01, l11
    sha3_chi 1, l03, l13
    sha3_chi 3, l04, l14
    sha3_chi 4, u4, u6
.endm
