/* Stands in for a scheme: one call that fills a workspace with secrets, and wipes. A MARK_ERROR
 * puts the mark that many bytes too high, PLANT_BRANCH makes a loop depend on a secret, and SIGNALS
 * takes a signal while an AArch64 register holds one. */
#include "rig.h"
#include "wipe.h"

#ifdef SIGNALS
#include <signal.h>

static void ignore(int number) {
    (void)number;
}

static void take_signal(uint64_t secret) {
    (void)signal(SIGABRT, ignore);
    __asm__ volatile("fmov d8, %0" : : "r"(secret) : "v8");
    (void)raise(SIGABRT);
}
#endif

SABER_NOINLINE static saber_mark work(uint32_t *seed) {
    uint8_t workspace[WORKSPACE_BYTES];

    (void)rig_rng(seed, workspace, sizeof workspace);
#ifdef SIGNALS
    take_signal(workspace[0]);
#endif
#ifdef PLANT_BRANCH
    saber_wipe(workspace, workspace[0] % sizeof workspace);
#endif
    return saber_mark_below(workspace, 256) + MARK_ERROR;
}

static int bare_wipe(uint32_t *seed) {
    saber_mark mark = work(seed);
    return saber_wipe_stack(0, mark);
}

uint32_t rig_every_call(uint32_t seed) {
    RIG_CALL("plain", RIG_STEADY, bare_wipe, W(&seed));
    return seed;
}
