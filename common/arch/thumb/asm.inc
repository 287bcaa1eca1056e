/* What every assembly file starts with. */
#include "target.h"
#include "stack_note.inc"

/* A file that keeps to ARMv6-M, or that keeps the promise of every flag, says so beforehand. */
#if defined(SABER_UNDER_ANY_FLAGS)
#elif defined(SABER_BARS_thumb1)
    .error SABER_BARS_thumb1
#elif defined(SABER_BARS_thumb2) && !defined(SABER_THUMB1_ONLY)
    .error SABER_BARS_thumb2
#endif

    .syntax unified
    .thumb

#ifdef __ARM_FEATURE_BTI_DEFAULT
    .eabi_attribute 74, 1           @ Tag_BTI_use
#endif

@ Opens a global routine, word-aligned, in a section of its own. A pointer or a linker's veneer may
@ lead to it, so it starts with a landing pad where C does.
.macro function name, place=.text
    .section \place\().\name, SABER_CODE_FLAGS, %progbits
    .p2align 2
    .global \name
    .type \name, %function
    .thumb_func
\name:
#ifdef __ARM_FEATURE_BTI_DEFAULT
    .inst.w 0xf3af800f              @ bti, also in a file that names an older core
#endif
.endm

@ Opens a routine that SABER_RAM_CODE leaves to the linker script to place in RAM. The linker adds
@ the veneer that a call from flash needs.
.macro hot_function name
#if SABER_CODE_IN_RAM
    function \name, .ramfunc
#else
    function \name
#endif
.endm

@ Closes a routine, behind its literal pool.
.macro end_function name
    .ltorg
    .size \name, . - \name
.endm

@ Where C signs its return addresses, these stand around code that stores lr. Both change r12.
#ifdef __ARM_FEATURE_PAC_DEFAULT
    .equ SIGNATURE_BYTES, 8
#else
    .equ SIGNATURE_BYTES, 0
#endif

.macro sign_return
#ifdef __ARM_FEATURE_PAC_DEFAULT
    .inst.w 0xf3af801d              @ pac r12, lr, sp
    push {r12, lr}
#endif
.endm

.macro check_return
#ifdef __ARM_FEATURE_PAC_DEFAULT
    pop {r12, lr}
    .inst.w 0xf3af802d              @ aut r12, lr, sp
#endif
.endm

@ The exit of a routine that began with sign_return, and then pushed `register` and lr.
.macro pop_and_return register
#ifdef __ARM_FEATURE_PAC_DEFAULT
    pop {\register, lr}
    check_return
    bx lr
#else
    pop {\register, pc}
#endif
.endm

@ Loads a 32-bit constant in two cycles, without touching memory (ARMv7-M).
.macro mov32 register, value
    movw \register, #((\value) & 0xffff)
    movt \register, #(((\value) >> 16) & 0xffff)
.endm

@ The same for an address.
.macro address_of register, symbol
    movw \register, #:lower16:\symbol
    movt \register, #:upper16:\symbol
.endm
