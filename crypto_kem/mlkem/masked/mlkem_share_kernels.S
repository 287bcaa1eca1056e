/* The plain kernels on one share, which they would otherwise leave in registers and flags. Their
 * arguments and bounds are as mlkem_kernels.h has them. */
#include "masking.inc"

    on_a_share mlkem_share_ntt, mlkem_ntt
    on_a_share mlkem_share_inverse, mlkem_inverse
    on_a_share mlkem_share_dot2, mlkem_dot2
    on_a_share mlkem_share_dot3, mlkem_dot3
    on_a_share mlkem_share_dot4, mlkem_dot4

@ These take no `count` and `first`, and multiply whole polynomials.
.macro whole_product name, kernel
function \name
    enter_gadget
    movs r3, #0
    str r3, [sp]
    mov r3, #256
    bl \kernel
    leave_gadget
end_function \name
.endm

    whole_product mlkem_share_multiply, mlkem_multiply
    whole_product mlkem_share_multiply_add, mlkem_multiply_add
