@ The vector table and the way from reset to main. The HAL enables no interrupt.
#include "hal_routine.inc"

    .equ CPACR, 0xE000ED88
    .equ CPACR_FPU, 0xF << 20

    .section .vectors, "a", %progbits
    .balign 4
    .word   hal_stack_top
    .word   hal_reset
    .rept 14
    .word   hal_fault_entry
    .endr

routine hal_reset
#if defined(__ARM_FP) || defined(__ARM_FEATURE_MVE)
    ldr     r0, =CPACR
    ldr     r1, =CPACR_FPU
    str     r1, [r0]
    dsb
    isb
#endif
    ldr     r0, =hal_data_start
    ldr     r1, =hal_data_end
    ldr     r2, =hal_data_image
    b       2f
1:  ldmia   r2!, {r3}
    stmia   r0!, {r3}
2:  cmp     r0, r1
    blo     1b

    ldr     r1, =hal_bss_end        @ .bss follows .data
    movs    r3, #0
    b       4f
3:  stmia   r0!, {r3}
4:  cmp     r0, r1
    blo     3b

#ifdef HAL_RAM_CODE
    bl      hal_map_ram_code
#endif
    bl      main
    bl      hal_halt
end_routine hal_reset
