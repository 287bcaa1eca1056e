/* The masked permutation's chi on its own, without rotations. */
#include "masked_chi.inc"

@ void masked_probe_chi(uint32_t words[11]): five words of share 0, five of share 1, and the guard
function masked_probe_chi
    enter_gadget
    ldm r0, {a_0, b_0, c_0, d_0, e_0, a_1, b_1, c_1, d_1, e_1, guard}
    start_chi unrotated
    finish_chi unrotated
    mov d_0, spare
    mov d_1, held
    stm r0, {a_0, b_0, c_0, d_0, e_0, a_1, b_1, c_1, d_1, e_1, guard}
    leave_gadget
end_function masked_probe_chi
