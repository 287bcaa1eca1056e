/* Zeroes the registers that a call need not preserve, on x86-64 and AArch64. */
#ifndef SABER_WIPE_REGISTERS_H
#define SABER_WIPE_REGISTERS_H

#include "target.h"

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
    /* Of v8 to v15 only the low halves are the caller's. x18 may be the platform's. */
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
    __asm__ volatile(".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17\nmov x\\n, #0\n.endr\n"
#if defined(__linux__) && !defined(__ANDROID__) && !SABER_HAS_FEATURE(shadow_call_stack)
                     "mov x18, #0\n"
#endif
                     "cmp x0, #0"
                     :
                     :
                     : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11",
                       "x12", "x13", "x14", "x15", "x16", "x17",
#if defined(__linux__) && !defined(__ANDROID__) && !SABER_HAS_FEATURE(shadow_call_stack)
                       "x18",
#endif
                       "cc");
#endif
}

#endif
