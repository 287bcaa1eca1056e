/* What every Neon kernel starts with: names for vectors, constants, and a frame. */
#include "aarch64.inc"

// NAME is the vector, and NAME_q, NAME_d and NAME_s are what loads and stores call it.
.macro vector name, number
    \name .req v\number
    \name\()_q .req q\number
    \name\()_d .req d\number
    \name\()_s .req s\number
.endm

// The same for NAME0, NAME1 and so on: four or eight of them.
.macro vectors name, n0, n1, n2, n3, n4, n5, n6, n7
    vector \name\()0, \n0
    vector \name\()1, \n1
    vector \name\()2, \n2
    vector \name\()3, \n3
    .ifnb \n4
    vector \name\()4, \n4
    vector \name\()5, \n5
    vector \name\()6, \n6
    vector \name\()7, \n7
    .endif
.endm

// LDR or STR of a named vector.
.macro access_at access, x, base, at
    \access \x\()_q, [\base, #(\at)]
.endm

.macro mov32 to, value
    movz \to, #(\value) & 0xffff
    movk \to, #((\value) >> 16) & 0xffff, lsl #16
.endm

// A constant in each lane of 32 or 16 bits, through w9.
.macro broadcast32 to, value
    mov32 w9, \value
    dup \to\().4s, w9
.endm

.macro broadcast16 to, value
    mov w9, #(\value)
    dup \to\().8h, w9
.endm

// Opens a routine that uses v8 to v15.
.macro enter
    open_frame 64
    callers_vectors save_pair
.endm

// Returns from it, or goes on to the routine `tail`.
.macro leave tail
    callers_vectors restore_pair
    close_frame 64
    .ifb \tail
    ret
    .else
    b \tail
    .endif
.endm
