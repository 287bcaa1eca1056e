/* What every AArch64 assembly file starts with. It assembles for ELF with GNU as and clang, and for
 * Mach-O with clang, so long as the file keeps to these rules:
 *
 *   - Commas part a macro's arguments. A line holds one statement, as ; starts a comment on Mach-O.
 *   - Labels within a routine are numbers, or LOCAL(name). Other names go through SYMBOL(name).
 *   - x18 is the platform's. A routine that uses v8 to v15 saves their low halves.
 *   - A routine that stores x30 puts sign_return before that, and check_return after it has loaded
 *     x30 and restored sp: stack_note.inc tells the linker that return addresses are signed. */
#include "target.h"
#include "stack_note.inc"

#if defined(__AARCH64EB__) || defined(__ILP32__)
#error "The AArch64 assembly needs a little-endian system with 64-bit pointers: use VARIANT=ref"
#endif

#if defined(__APPLE__)
#define SYMBOL(name) _##name
#define LOCAL(name) L##name
#else
#define SYMBOL(name) name
#define LOCAL(name) .L##name
#endif

// These are hints, which a core without the feature skips.
.macro landing_pad
    hint #34                        // bti c
.endm

.macro sign_return
    hint #25                        // paciasp
.endm

.macro check_return
    hint #29                        // autiasp
.endm

#if defined(__APPLE__)

.macro function name
    .text
    .p2align 4
    .globl _\name
    .private_extern _\name
_\name:
    landing_pad
.endm

.macro end_function name
.endm

.macro constants name
    .const
    .p2align 6
    .globl _\name
    .private_extern _\name
_\name:
.endm

.macro end_constants name
.endm

.macro address_of register, name
    adrp \register, _\name\()@PAGE
    add \register, \register, _\name\()@PAGEOFF
.endm

#else

// Opens a routine in a section of its own. Other objects see it, but no shared library exports it.
.macro function name
    .section .text.\name, "ax", %progbits
    .p2align 4
    .global \name
    .hidden \name
    .type \name, %function
\name:
    landing_pad
.endm

.macro end_function name
    .size \name, . - \name
.endm

// The same for a read-only table, which starts on a cache line.
.macro constants name
    .section .rodata.\name, "a", %progbits
    .p2align 6
    .global \name
    .hidden \name
    .type \name, %object
\name:
.endm

.macro end_constants name
    .size \name, . - \name
.endm

// The address of such a table, in position-independent code.
.macro address_of register, name
    adrp \register, \name
    add \register, \register, :lo12:\name
.endm

#endif

// The 64 bytes of v8 to v15 that belong to the caller, at sp + `at`.
.macro save_vectors at=0
    stp d8, d9, [sp, #(\at)]
    stp d10, d11, [sp, #(\at) + 16]
    stp d12, d13, [sp, #(\at) + 32]
    stp d14, d15, [sp, #(\at) + 48]
.endm

// This also zeroes their high halves.
.macro restore_vectors at=0
    ldp d8, d9, [sp, #(\at)]
    ldp d10, d11, [sp, #(\at) + 16]
    ldp d12, d13, [sp, #(\at) + 32]
    ldp d14, d15, [sp, #(\at) + 48]
.endm
