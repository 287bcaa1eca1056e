/* Zeroes the registers that a call need not preserve: on x86-64 and AArch64, and with GCC 12 or
 * later also on 32-bit Arm, x86 and RISC-V. */
#ifndef SABER_WIPE_REGISTERS_H
#define SABER_WIPE_REGISTERS_H

#include <stdint.h>

#include "target.h"

#if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__FRAMAC__) &&                                 \
    (defined(__arm__) || defined(__i386__) || defined(__riscv))

#if (defined(__ARM_FP) || defined(__SSE2__)) && !defined(SABER_NO_FPU)
#define SCRATCH_REGISTERS "all"
#else
#define SCRATCH_REGISTERS "all-gpr"
#endif

__attribute__((zero_call_used_regs(SCRATCH_REGISTERS), noipa)) static void
saber_clear_scratch_registers(void) {}

#else

SABER_INLINE void saber_clear_scratch_registers(void) {
#if defined(__GNUC__) && defined(__x86_64__) && defined(__SSE2__)
    __asm__ volatile(
#if defined(__AVX512F__)
        ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
        "vpxord %%zmm\\n, %%zmm\\n, %%zmm\\n\n.endr\n"
        ".irp n, 0,1,2,3,4,5,6,7\nkxorw %%k\\n, %%k\\n, %%k\\n\n.endr\n"
#endif
#if defined(__AVX__)
        "vzeroall\n"
#else
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\npxor %%xmm\\n, %%xmm\\n\n.endr\n"
#endif
        ".irp r, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d\nxor %%\\r, %%\\r\n.endr"
        :
        :
        : "cc", "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "xmm0", "xmm1", "xmm2",
          "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12",
          "xmm13", "xmm14", "xmm15");
#elif defined(__GNUC__) && defined(__aarch64__)
    /* Of v8 to v15 only the low halves are the caller's. */
#if defined(__ARM_NEON)
    __asm__ volatile(".irp n, 0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
                     "movi v\\n\\().16b, #0\n.endr\n"
                     ".irp n, 8,9,10,11,12,13,14,15\nfmov d\\n, d\\n\n.endr"
                     :
                     :
                     : "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v16", "v17", "v18", "v19",
                       "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29", "v30",
                       "v31");
#endif
    /* No macro shows whether x18 is reserved. With all other scratch registers taken, the compiler
     * gives x18 if it may use that, and else one that it saves and restores. */
    uintptr_t x18_if_free;
    __asm__ volatile(".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17\nmov x\\n, #0\n.endr\n"
                     "mov %0, #0\n"
                     "cmp x0, #0"
                     : "=r"(x18_if_free)
                     :
                     : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11",
                       "x12", "x13", "x14", "x15", "x16", "x17", "x30", "cc");
#endif
}

#endif

#endif
