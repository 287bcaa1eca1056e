// Three layers of butterflies on eight vectors, for either direction.
//
// A pass holds two such groups, its `left` and `right` sides. Each layer is cut into steps, and the
// sides take turns, so that the multiplier works for one while the other waits for its results.

// Of a side: its data, four temporaries, and a row of twiddles.
    vectors left, 16, 17, 18, 19, 20, 21, 22, 23
    vectors left_t, 8, 9, 10, 11
    vectors left_w, 0, 1, 2, 3
    vectors right, 24, 25, 26, 27, 28, 29, 30, 31
    vectors right_t, 12, 13, 14, 15
    vectors right_w, 4, 5, 6, 7

// Every row of twiddles starts with these.
#define PRIME v0.s[0]
#define RECIPROCAL v0.s[1]

.macro load_twiddles side, from, at=0
    ldp \side\()_w0_q, \side\()_w1_q, [\from, #(\at)]
    ldp \side\()_w2_q, \side\()_w3_q, [\from, #(\at) + 32]
.endm

// `access` is ldr or str.
.macro move_side access, side, base, at, stride
    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
        access_at \access, \side\k, \base, (\at+\k*\stride)
    .endr
.endm

// `step` on each butterfly of a layer, with the twiddles of the side `row`. It is given the two
// vectors, a temporary, and the register and lane of the twiddle w. The next lane holds w_q.
.macro far_layer step, side, row
    \step \side\()0, \side\()4, \side\()_t0, \row\()_w0, 2
    \step \side\()1, \side\()5, \side\()_t1, \row\()_w0, 2
    \step \side\()2, \side\()6, \side\()_t2, \row\()_w0, 2
    \step \side\()3, \side\()7, \side\()_t3, \row\()_w0, 2
.endm

.macro middle_layer step, side, row
    \step \side\()0, \side\()2, \side\()_t0, \row\()_w1, 0
    \step \side\()1, \side\()3, \side\()_t1, \row\()_w1, 0
    \step \side\()4, \side\()6, \side\()_t2, \row\()_w1, 2
    \step \side\()5, \side\()7, \side\()_t3, \row\()_w1, 2
.endm

.macro near_layer step, side, row
    \step \side\()0, \side\()1, \side\()_t0, \row\()_w2, 0
    \step \side\()2, \side\()3, \side\()_t1, \row\()_w2, 2
    \step \side\()4, \side\()5, \side\()_t2, \row\()_w3, 0
    \step \side\()6, \side\()7, \side\()_t3, \row\()_w3, 2
.endm

// Barrett multiplication: out = x w - round(x w_q / 2^31) Q. In between, x holds the quotient.
.macro barrett_start out, x, w, lane
    mul \out\().4s, \x\().4s, \w\().s[\lane]
    sqrdmulh \x\().4s, \x\().4s, \w\().s[\lane + 1]
.endm

.macro barrett_finish out, quotient
    mls \out\().4s, \quotient\().4s, PRIME
.endm

// The same for w = 1, in place.
.macro reduce_start x, quotient
    sqrdmulh \quotient\().4s, \x\().4s, RECIPROCAL
.endm

// (x, y) = (x + t, x - t)
.macro add_and_subtract x, y, t, unused:vararg
    sub \y\().4s, \x\().4s, \t\().4s
    add \x\().4s, \x\().4s, \t\().4s
.endm
