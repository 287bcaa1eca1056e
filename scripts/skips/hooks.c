/* What runs on every instruction of a clean run, and on every block of a faulted one. core.py
 * mirrors the structure. */
#include <stdint.h>
#include <unicorn/unicorn.h>

struct watch {
    uint32_t steps, limit; /* instructions if there is a trace, and else blocks */
    uint32_t *trace;       /* the address of each step */
    const uint8_t *chosen; /* whether to call `on_chosen` before it */
    void (*on_chosen)(uint32_t step);
};

static void on_step(uc_engine *uc, uint64_t address, uint32_t size, void *context) {
    struct watch *watch = context;
    (void)size;
    if (watch->steps >= watch->limit) {
        uc_emu_stop(uc);
        return;
    }
    if (watch->trace != NULL) {
        watch->trace[watch->steps] = (uint32_t)address;
        if (watch->chosen[watch->steps]) {
            watch->on_chosen(watch->steps);
        }
    }
    watch->steps++;
}

int skips_attach(uc_engine *uc, struct watch *watch) {
    uc_hook hook = 0;
    const int type = watch->trace != NULL ? UC_HOOK_CODE : UC_HOOK_BLOCK;
    return (int)uc_hook_add(uc, &hook, type, (void *)on_step, watch, 1, 0);
}
