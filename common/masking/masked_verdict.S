/* The end of a comparison, and the choice of key under its verdict. */
#include "masked_verdict.inc"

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
