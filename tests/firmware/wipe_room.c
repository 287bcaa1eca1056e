/* Wipes in a task on a Cortex-M33, with data right below each stack, and says what became of that.
 * The task has TASK_BYTES above its limit and runs with CONTROL; the handlers have HANDLER_BYTES.
 *
 * With MOVES, an interrupt at each tick in turn moves the task to another core, as an SMP kernel
 * may: its main stack is then another, and the old one holds live data. */
#include "rig.h"
#include "wipe.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define SYST_CSR REGISTER(0xe000e010)
#define SYST_RVR REGISTER(0xe000e014)
#define SYST_CVR REGISTER(0xe000e018)
#define ICSR REGISTER(0xe000ed04)
#define VTOR REGISTER(0xe000ed08)

enum { DATA = 7, DATA_WORDS = 128, CORE_WORDS = 128, CALLEE_BYTES = 256, MOST_TICKS = 1500 };

static struct {
    volatile uint32_t data[DATA_WORDS];
    uint64_t stack[TASK_BYTES / 8];
} task;

static struct {
    volatile uint32_t data[DATA_WORDS];
    volatile uint64_t stack[HANDLER_BYTES / 8];
} handlers;

static volatile uint32_t main_stacks[2][CORE_WORDS] __attribute__((aligned(8)));
static volatile uint32_t moved;

static void fill(volatile uint32_t *data) {
    for (size_t i = 0; i < DATA_WORDS; i++) {
        data[i] = DATA;
    }
}

static int is_lost(const volatile uint32_t *data) {
    int lost = 0;
    for (size_t i = 0; i < DATA_WORDS; i++) {
        lost |= data[i] != DATA;
    }
    return lost;
}

static void finish(const char *outcome) {
    rig_print(is_lost(task.data) || is_lost(handlers.data) ? "lost" : outcome);
    rig_exit(0);
}

static void on_fault(void) {
    finish("fault");
}

static void on_svc(void) {
    finish(handlers.stack[0] ? "done" : "wiped");
}

__attribute__((used)) static void leave_first_core(void) {
    SYST_CSR = 0;
    ICSR = 1U << 25; /* no further tick is pending */
    fill(main_stacks[0]);
    moved = 1;
}

__attribute__((naked)) static void on_move(void) {
    __asm__("ldr r0, =main_stacks + 1024\nmov sp, r0\nb leave_first_core\n.ltorg");
}

SABER_NOINLINE static void wipe(void) {
    char local = 0;
    (void)saber_wipe_stack(0, saber_mark_below(&local, CALLEE_BYTES));
    __asm__ volatile(""); /* no tail call */
}

static void run(void) {
    for (uint32_t ticks = 1; MOVES && ticks < MOST_TICKS; ticks++) {
        __asm__ volatile("msr msp, %0" : : "r"(main_stacks[1]) : "memory");
        moved = 0;
        SYST_RVR = ticks;
        SYST_CVR = 0;
        SYST_CSR = 7;
        wipe();
        SYST_CSR = 0;
        if (!moved) {
            finish("done");
        }
        /* After a move the top of the second stack is wiped, and nothing of the first. */
        if (is_lost(main_stacks[0])) {
            finish("lost");
        }
    }
    wipe();
    __asm__ volatile("svc 0");
}

int main(void) {
    static void (*const VECTORS[16])(void)
        __attribute__((aligned(1024))) = {[3] = on_fault, [11] = on_svc, [15] = on_move};

    fill(task.data);
    fill(handlers.data);
    handlers.stack[0] = 1;
    VTOR = (uintptr_t)VECTORS;
    /* The limits are written as words, since the program is also built for ARMv7-M. */
    register uintptr_t task_limit __asm__("r4") = (uintptr_t)task.stack;
    register uintptr_t handler_limit __asm__("r5") = MOVES ? 0 : (uintptr_t)handlers.stack;
    __asm__ volatile("msr psp, %0\n"
                     "msr msp, %1\n"
                     ".inst.w 0xf384880b\n" /* msr psplim, r4 */
                     ".inst.w 0xf385880a\n" /* msr msplim, r5 */
                     "msr control, %2\n"
                     "isb\n"
                     "bx %3"
                     :
                     : "r"(&task + 1), "r"(&handlers + 1), "r"(CONTROL), "r"(run), "r"(task_limit),
                       "r"(handler_limit)
                     : "memory");
    return 1;
}
