/* Makes every call on a painted stack of its own, under the scheduler of scheduler.S, and reports
 * how deep it went and what it left: there, on the handlers' stack, and in registers. */
#include "rig.h"

#define PAINT 0xa5c3e187U
#define HANDLER_WORDS 128
#define REGISTER_WORDS 24
#define MARGIN_WORDS 64

/* Times are in ticks of SysTick, and 0 is never. */
typedef struct {
    uint32_t count;       /* how many such rounds; each puts off `into_wipe` by another tick */
    uint32_t switches;    /* whether an interrupt also switches tasks */
    uint32_t period;      /* between interrupts, before the wipe */
    uint32_t into_wipe;   /* from the start of the wipe to the next interrupt */
    uint32_t wipe_period; /* between those that follow */
} round_kind;

/* What scheduler.S reads and writes, in its order. */
struct {
    uint32_t switches, period, into_wipe, wipe_period;
    uint32_t secret;     /* fills the scratch registers as the wipe starts */
    uint32_t interrupts; /* counted */
    uintptr_t wipe_top;  /* the stack pointer as the wipe starts */
    uint32_t *unused;    /* the highest word that has its paint as the first wipe starts */
    uint32_t registers[REGISTER_WORDS];
} rig_state;

int call_on_stack(void (*function)(void), const uintptr_t *arguments, uint32_t *top,
                  uint32_t *handler_top);

static uint32_t task_stack[ROOM_BYTES / 4 + RIG_ARGUMENTS] __attribute__((aligned(8)));
static uint32_t handler_stack[HANDLER_WORDS] __attribute__((aligned(8)));
static round_kind now;

static void paint(volatile uint32_t *from, const uint32_t *to) {
    while (from < to) {
        *from++ = PAINT;
    }
}

static uint32_t digest(const uint32_t *from, const uint32_t *to) {
    uint32_t sum = 0;
    while (from < to) {
        sum = ((sum << 7 | sum >> 25) ^ *from++) * 0x9e3779b1U;
    }
    return sum;
}

int rig_call(const rig_call_site *site, const uintptr_t arguments[RIG_ARGUMENTS]) {
    static uint32_t *lowest = task_stack;
    uint32_t *top = task_stack + ROOM_BYTES / 4, *handler_top = handler_stack + HANDLER_WORDS;

    paint(lowest, top);
    paint(handler_stack, handler_top);
    rig_state.switches = now.switches;
    rig_state.period = now.period;
    rig_state.into_wipe = now.into_wipe;
    rig_state.wipe_period = now.wipe_period;
    rig_state.interrupts = 0;
    rig_state.wipe_top = (uintptr_t)top;
    rig_state.unused = task_stack;
    int status = call_on_stack(site->function, arguments, top, handler_top);

    for (lowest = task_stack; lowest < top && *lowest == PAINT; lowest++) {
    }
    uint32_t unwiped = 0;
    /* The wipe may itself save four of its caller's registers. */
    for (const uint32_t *word = lowest; (uintptr_t)(word + 4) < rig_state.wipe_top; word++) {
        unwiped += *word != 0;
    }
    if (!now.period && rig_state.unused != task_stack &&
        rig_state.unused + 1 < lowest + MARGIN_WORDS) {
        unwiped++; /* an interrupt at the deepest instant would have left something */
    }
    const uint32_t figures[] = {
        4 * (uint32_t)(top - lowest),
        unwiped,
        rig_state.interrupts,
        digest(lowest, top),
        digest(handler_stack, handler_top),
        digest(rig_state.registers, rig_state.registers + REGISTER_WORDS),
    };
    rig_report(site, figures, sizeof figures / sizeof figures[0]);
    return status;
}

int main(void) {
    static const round_kind KINDS[] = {ROUNDS};

    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        rig_state.secret = seed % 2 ? 0x5ec2e7a9U : ~0x5ec2e7a9U;
        for (size_t kind = 0; kind < sizeof KINDS / sizeof KINDS[0]; kind++) {
            for (now = KINDS[kind]; now.count; now.count--, now.into_wipe++) {
                (void)rig_every_call(seed);
            }
        }
    }
    return 0;
}
