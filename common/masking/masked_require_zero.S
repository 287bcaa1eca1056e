/* Gathers differences into the verdict. */
#include "masked_verdict.inc"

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
