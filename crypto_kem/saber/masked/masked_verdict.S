/* The comparison's verdict, which exists in shares alone, and the choice of key under it. */
#include "masking.inc"

verdict .req r0
source  .req r1
count   .req r2
same0   .req r3     @ all ones in each bit position that has met no difference
same1   .req r4
guard   .req r5
x0      .req r6
x1      .req r7
y0      .req r8
y1      .req r9
fresh   .req r10
t       .req r11

.macro load_verdict
    ldr same0, [verdict]
    ldr t, [sp]
    ldr same1, [verdict, #4]
    ldr t, [sp]
.endm

@ The new masks derive from the old, so the old shares go first.
.macro store_verdict
    str verdict, [verdict]
    str verdict, [verdict, #4]
    str same0, [verdict]
    flush_store verdict
    str same1, [verdict, #4]
.endm

@ void saber_masked_require_zero(masked_verdict *, const uint32_t *share0, size_t words,
@                                const uint32_t *guard)
@ Clears each bit of the verdict that is set in one of the words. They lie in a masked_planes, their
@ number is even, and neighbours have independent masks. The share of the verdict that a step
@ retires is the guard of the next.
function saber_masked_require_zero
    enter_gadget
    ldr guard, [r3]
    load_verdict
1:  ldr x0, [source]
    ldr y0, [source, #4]
    ldr x1, [source, #SHARE_1]
    ldr y1, [source, #(SHARE_1 + 4)]
    and_xor bic, fresh, guard, x0, x1, same0, same1, t, guard, guard
    forget t, source
    and_xor bic, same0, same1, y0, y1, fresh, guard, t, same1, same1
    forget t, source
    adds source, #8
    subs count, #2
    bne 1b
    store_verdict
    leave_gadget
end_function saber_masked_require_zero

@ void saber_masked_conclude(masked_verdict *, const uint32_t masks[10])
@ Makes every bit of the verdict the AND of all 32.
function saber_masked_conclude
    enter_gadget
    load_verdict
    movs count, #16
1:  ldm source!, {guard, fresh}
    ror.w x0, same0, count
    eor.w x0, x0, fresh
    flush_alu source
    ror.w x1, same1, count
    eor.w x1, x1, fresh
    flush_alu source
    and_xor and, y0, y1, x0, x1, same0, same1, t, guard, guard
    forget t, source
    mov.w same0, y0
    forget y0, source
    mov.w same1, y1
    forget y1, source
    lsrs count, #1
    bne 1b
    store_verdict
    leave_gadget
end_function saber_masked_conclude

@ void saber_masked_select(const masked_verdict *, masked_seed *key, const masked_seed *otherwise)
@ key = otherwise ^ verdict & (key ^ otherwise), so the key stays where the verdict is all ones.
otherwise .req r2
function saber_masked_select
    enter_gadget
    load_verdict
    add r12, source, #32
1:  ldr y0, [source]
    ldr x0, [otherwise]
    ldr y1, [source, #32]
    ldr x1, [otherwise, #32]
    flush_store source
    eor.w y0, y0, x0
    flush_alu source
    eor.w y1, y1, x1
    flush_alu source
    and_xor and, x0, x1, same0, same1, y0, y1, t
    str x0, [source]
    flush_store source
    str x1, [source, #32]
    flush_store source
    adds otherwise, #4
    adds source, #4
    cmp source, r12
    bne 1b
    leave_gadget
end_function saber_masked_select
