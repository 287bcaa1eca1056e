/* One call of the wipe, with a mark 512 bytes down, and what hardened and instrumented code needs.
 */
#include "wipe.h"

#define HOOK __attribute__((no_instrument_function))

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler's names */
const uintptr_t __stack_chk_guard = 1;

HOOK void __stack_chk_fail(void);
HOOK void __cyg_profile_func_enter(void *function, void *caller);
HOOK void __cyg_profile_func_exit(void *function, void *caller)
    __attribute__((alias("__cyg_profile_func_enter")));

void __stack_chk_fail(void) {
    __builtin_trap();
}

void __cyg_profile_func_enter(void *function, void *caller) {
    (void)function;
    (void)caller;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

int probe_wipe(void);
int probe_wipe(void) {
    char local = 0;
    int status = saber_wipe_stack(0, saber_mark_below(&local, 512));
    __asm__ volatile(""); /* no tail call, which would start the wipe above this frame */
    return status;
}
