// Three layers of butterflies on eight vectors, for either direction.
//
// A pass holds two such groups, its `left` and `right` sides. Each layer is cut into steps, and the
// sides take turns, so that the multiplier works for one while the other waits for its results.

// Of a side: its data, four temporaries, and a row of twiddles.
.macro side_names side, n0, n1, n2, n3, n4, n5, n6, n7, t0, t1, t2, t3, w0, w1, w2, w3
    vector \side\()0, \n0
    vector \side\()1, \n1
    vector \side\()2, \n2
    vector \side\()3, \n3
    vector \side\()4, \n4
    vector \side\()5, \n5
    vector \side\()6, \n6
    vector \side\()7, \n7
    vector \side\()_t0, \t0
    vector \side\()_t1, \t1
    vector \side\()_t2, \t2
    vector \side\()_t3, \t3
    vector \side\()_w0, \w0
    vector \side\()_w1, \w1
    vector \side\()_w2, \w2
    vector \side\()_w3, \w3
.endm

    side_names left, 16, 17, 18, 19, 20, 21, 22, 23, 8, 9, 10, 11, 0, 1, 2, 3
    side_names right, 24, 25, 26, 27, 28, 29, 30, 31, 12, 13, 14, 15, 4, 5, 6, 7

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
        move_vector \access, \side, \k, \base, (\at), (\stride)
    .endr
.endm

.macro move_vector access, side, k, base, at, stride
    \access \side\k\()_q, [\base, #(\at + \k * \stride)]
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

// The frame of a pass holds the caller's vectors.
.macro enter
    sub sp, sp, #64
    save_vectors
.endm

.macro leave
    restore_vectors
    add sp, sp, #64
.endm
