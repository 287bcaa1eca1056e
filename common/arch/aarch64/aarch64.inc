/* What every AArch64 assembly file starts with. It assembles for ELF with GNU as and clang, and for
 * Mach-O with clang, so long as the file keeps to these rules:
 *
 *   - Commas part a macro's arguments. A line holds one statement, as ; starts a comment on Mach-O.
 *   - Labels within a routine are numbers, or LOCAL(name). Other names go through SYMBOL(name).
 *   - x18 is the platform's. A routine that uses v8 to v15 saves their low halves.
 *   - A routine that stores x30 puts sign_return before that, and check_return after it has loaded
 *     x30 and restored sp: stack_note.inc tells the linker that return addresses are signed.
 *   - Only the macros below move sp or save a caller's register, as they also tell unwinders. */
#include "target.h"
#include "stack_note.inc"

#ifdef SABER_BARS_neon
    .error SABER_BARS_neon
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

#if defined(__ARM_FEATURE_PAC_DEFAULT) && __ARM_FEATURE_PAC_DEFAULT & 2
#define WITH_KEY_B 1
#else
#define WITH_KEY_B 0
#endif

.macro sign_return
    .if WITH_KEY_B
        .cfi_b_key_frame
    .endif
    hint #(25 + 2 * WITH_KEY_B)     // paciasp or pacibsp
    .cfi_negate_ra_state
.endm

.macro check_return
    hint #(29 + 2 * WITH_KEY_B)     // autiasp or autibsp
    .cfi_negate_ra_state
.endm

#if defined(__APPLE__)

.macro function name
    .text
    .p2align 4
    .globl _\name
    .private_extern _\name
_\name:
    .cfi_startproc
    landing_pad
.endm

.macro end_function name
    .cfi_endproc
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
    .section .text.\name, SABER_CODE_FLAGS, %progbits
    .p2align 4
    .global \name
    .hidden \name
    .type \name, %function
\name:
    .cfi_startproc
    landing_pad
.endm

.macro end_function name
    .cfi_endproc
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

.macro open_frame bytes
    sub sp, sp, #(\bytes)
    .cfi_adjust_cfa_offset \bytes
.endm

.macro close_frame bytes
    add sp, sp, #(\bytes)
    .cfi_adjust_cfa_offset -(\bytes)
.endm

// Two of the caller's registers, of 8 bytes each, at sp + `at`.
.macro save_pair first, second, at
    stp \first, \second, [sp, #(\at)]
    .cfi_rel_offset \first, \at
    .cfi_rel_offset \second, (\at) + 8
.endm

.macro restore_pair first, second, at
    ldp \first, \second, [sp, #(\at)]
    .cfi_restore \first
    .cfi_restore \second
.endm

// Does save_pair or restore_pair on the 64 bytes of v8 to v15 that belong to the caller. Restoring
// also zeroes their high halves.
.macro callers_vectors pair, at=0
    \pair d8, d9, \at
    \pair d10, d11, (\at + 16)
    \pair d12, d13, (\at + 32)
    \pair d14, d15, (\at + 48)
.endm
