/* Arithmetic modulo Q = 2^23 - 2^13 + 1 in Thumb-1. ../plantard/README.md has the method. */
#include "armv6m.inc"
#include "mldsa_plantard_constants.inc"

@ Takes from x the multiple of Q that is nearest to it, were Q 2^23. The register q holds Q.
.macro centre_word x, scratch, q
    asrs \scratch, \x, #22
    adds \scratch, #1
    asrs \scratch, #1
    muls \scratch, \q
    subs \x, \scratch
.endm

@ x = x * Q / 2^23
.macro times_modulus x, scratch
    asrs \scratch, \x, #10
    subs \x, \scratch
    asrs \scratch, #13
    adds \x, \scratch
.endm
