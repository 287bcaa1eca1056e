/* What -fstack-protector needs. Newlib's own would pull in system calls that no image has. The
 * canary is fixed: these images look for accidents, and face no attacker. */
#include <stdint.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler's names */
const uintptr_t __stack_chk_guard = 0xff0a0d00U;

__attribute__((noreturn)) void __stack_chk_fail(void);
void __stack_chk_fail(void) {
    __builtin_trap(); /* the HAL reports the fault */
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
