/* Follows an AArch64 core under Unicorn: checks each access, and records what was executed. */
#include <unicorn/unicorn.h>

#include "pipeline.h"

enum { RUNNING, DEADLINE, OUTSIDE, UNALIGNED, BELOW_STACK, NO_MEMORY, NOT_IN_FLASH };
enum { BRANCH_EVENT, ADDRESS_EVENT, OPERAND_EVENT };
enum { REHEARSALS = 2 };

struct fence {
    uint32_t base, size;
    const uint8_t *owned;
};

struct log {
    struct step *steps;
    uint64_t count, capacity;
};

/* `ops` and `functions` have an entry for each word of the code, which `learn` fills. */
struct cpu {
    uc_engine *uc;
    const struct op **ops;
    const uint32_t *functions;
    void (*learn)(uint32_t pc);
    struct log executed, branches, trace;
    uint64_t most_steps;
    struct fence fences[2];
    uint32_t code, code_size, stack, stack_size, lowest, tracing, unpriced;
    uint32_t stop, stop_pc, stop_address;
};

static const struct op *op_at(const struct cpu *cpu, uint32_t pc) {
    return cpu->ops[(pc - cpu->code) / 4];
}

static void stop(struct cpu *cpu, uint32_t reason, uint64_t address) {
    if (!cpu->stop) {
        cpu->stop = reason;
        cpu->stop_address = (uint32_t)address;
    }
    uc_emu_stop(cpu->uc);
}

static void append(struct cpu *cpu, struct log *log, uint32_t pc, uint64_t value) {
    if (log->count == log->capacity) {
        uint64_t capacity = 2 * log->capacity + 4096;
        struct step *steps = realloc(log->steps, capacity * sizeof *steps);
        if (!steps) {
            stop(cpu, NO_MEMORY, 0);
            return;
        }
        log->steps = steps;
        log->capacity = capacity;
    }
    log->steps[log->count++] = (struct step){pc, (uint32_t)value};
}

static void note(struct cpu *cpu, uint32_t pc, unsigned event, uint64_t value) {
    if (cpu->tracing) {
        append(cpu, &cpu->trace, 4 * pc + event, value);
    }
}

static uint64_t get(const struct cpu *cpu, int name) {
    uint64_t value = 0;
    uc_reg_read(cpu->uc, name, &value);
    return value;
}

static uint64_t address_of(const struct cpu *cpu, const struct op *op) {
    uint64_t offset = op->index ? get(cpu, op->index) : (uint64_t)op->displacement;
    if (op->extension) {
        offset = op->extension == SXTW ? (uint64_t)(int32_t)offset : (uint32_t)offset;
    }
    return get(cpu, op->base) + (offset << op->shift);
}

/* A push moves sp as it stores, which its last micro-operation shows. */
static bool moves_sp(const struct op *op) {
    const struct uop *last = &op->uops[op->count - 1];
    return op->base == UC_ARM64_REG_SP && last->write_count && last->writes[0] == 31;
}

static void check_access(struct cpu *cpu, const struct op *op, uint64_t address) {
    if (address - cpu->stack < cpu->stack_size) {
        uint64_t sp = get(cpu, UC_ARM64_REG_SP);
        if (op->base == UC_ARM64_REG_SP && sp % 16) {
            stop(cpu, UNALIGNED, address);
        } else if (address < sp && !moves_sp(op)) {
            stop(cpu, BELOW_STACK, address);
        }
        cpu->lowest = address < cpu->lowest ? (uint32_t)address : cpu->lowest;
        return;
    }
    for (const struct fence *fence = cpu->fences; fence != cpu->fences + 2; fence++) {
        uint64_t at = address - fence->base;
        if (at < fence->size &&
            (at + op->bytes > fence->size || memchr(fence->owned + at, 0, op->bytes))) {
            stop(cpu, OUTSIDE, address);
        }
    }
}

/* The instruction before is known to have gone to `pc`. */
static void arrive(struct cpu *cpu, uint32_t pc) {
    struct step *before = &cpu->executed.steps[cpu->executed.count - 1];
    unsigned kind = op_at(cpu, before->pc)->kind;
    if (kind >= CONDITIONAL) {
        before->value = pc;
        note(cpu, before->pc, BRANCH_EVENT, 0);
        note(cpu, pc, BRANCH_EVENT, 0);
    }
    if (kind == CONDITIONAL) {
        append(cpu, &cpu->branches, before->pc, pc);
    }
}

static void on_instruction(uc_engine *uc, uint64_t address, uint32_t size, void *context) {
    struct cpu *cpu = context;
    uint32_t pc = (uint32_t)address;
    (void)uc;
    (void)size;
    if (address - cpu->code >= cpu->code_size) {
        stop(cpu, NOT_IN_FLASH, address);
    } else if (!op_at(cpu, pc)) {
        cpu->learn(pc);
    }
    if (cpu->stop || !op_at(cpu, pc)) {
        uc_emu_stop(cpu->uc);
        return;
    }
    const struct op *op = op_at(cpu, pc);
    uint64_t touched = op->base ? address_of(cpu, op) : 0;
    cpu->stop_pc = pc;
    cpu->unpriced = op->count ? cpu->unpriced : pc;
    if (cpu->executed.count) {
        arrive(cpu, pc);
    }
    if (op->base) {
        note(cpu, pc, ADDRESS_EVENT, touched);
    }
    if (op->bytes) {
        check_access(cpu, op, touched);
    }
    for (unsigned n = 0; n < 2 && op->timed[n]; n++) {
        for (unsigned bit = 0; bit < op->timed_bits && bit < 64; bit += 32) {
            note(cpu, pc, OPERAND_EVENT, get(cpu, op->timed[n]) >> bit);
        }
    }
    append(cpu, &cpu->executed, pc, touched);
    if (cpu->executed.count > cpu->most_steps) {
        stop(cpu, DEADLINE, 0);
    }
}

size_t model_size(void) {
    return sizeof(struct cpu) + sizeof(struct op);
}

int model_attach(struct cpu *cpu) {
    uc_hook handle;
    return (int)uc_hook_add(cpu->uc, &handle, UC_HOOK_CODE, (void *)on_instruction, cpu, 1, 0);
}

void model_release(struct cpu *cpu) {
    free(cpu->executed.steps);
    free(cpu->branches.steps);
    free(cpu->trace.steps);
}

/* Adds the last run to `profile`, with the data cache as a run just before would leave it, and the
 * predictor taught by the branches of `rehearsal`. False if memory has run out. */
bool model_price(struct cpu *cpu, uint64_t *profile, const struct step *rehearsal, uint64_t count) {
    struct pipeline *core = calloc(1, sizeof *core);
    struct predictor *predictor = new_predictor(REHEARSALS * count + cpu->branches.count);
    const struct step *first = cpu->executed.steps, *end = first + cpu->executed.count;
    bool ready = core && predictor;

    for (uint64_t n = 0; ready && n < REHEARSALS * count; n++) {
        mispredicts(predictor, &rehearsal[n % count]);
    }
    for (const struct step *step = first; ready && step != end; step++) {
        if (op_at(cpu, step->pc)->bytes) {
            cache_misses(core, step->value);
        }
    }
    for (const struct step *step = first; ready && step != end; step++) {
        uint32_t delay = advance(core, predictor, op_at(cpu, step->pc), step);
        profile[cpu->functions[(step->pc - cpu->code) / 4]] += delay;
    }
    free(core);
    free(predictor);
    return ready;
}
