/* The part of the model that runs on every block and every instruction. cpu.py mirrors these
 * structures, fills the tables and prices each block when it first runs. */
#include <stdint.h>
#include <stdlib.h>
#include <unicorn/unicorn.h>

#include "fetch.h"

enum stop { RUNNING, DEADLINE, OUTSIDE, UNALIGNED, BELOW_STACK, NO_MEMORY, NOT_IN_FLASH };
enum event { BRANCH, ADDRESS, OPERAND };
enum { NEEDS_ALIGNMENT = 1, PUSHES = 2, WIPES = 4 };
enum { MAX_OPERANDS = 4, FENCES = 2 };

/* One of these for each halfword of flash, and then of the code in RAM. */
struct site {
    /* The block that starts here. */
    uint32_t size;
    uint32_t last;     /* address of its last instruction */
    uint32_t function; /* index into `profile` */
    uint32_t jumped;   /* cycles when a branch leads here */
    uint32_t fallen;   /* cycles when the instruction at `after` runs into it */
    uint32_t after;
    uint32_t rest; /* cycles of all but its first instruction */
    /* The instruction that starts here touches `bytes` at base + offset + (index << shift). */
    uint32_t offset;
    uint8_t bytes, base, index, shift; /* a register's number is 0 if there is none */
    uint8_t flags;
    uint8_t length, cost;           /* its bytes, and its cycles inside a block */
    uint8_t operands[MAX_OPERANDS]; /* registers that its time depends on; 0 ends the list */
};

/* Memory of which only the bytes marked in `owned` may be touched. */
struct fence {
    uint32_t base, size;
    const uint8_t *owned;
};

struct cpu {
    uc_engine *uc;
    struct site *sites;
    uint64_t *profile;
    struct fetch *fetch;
    void (*price)(uint32_t address, uint32_t size, uint32_t after);
    void (*on_trap)(void);
    uint32_t *trace;
    uint64_t trace_words, trace_capacity;
    uint64_t cycles, deadline;
    uint64_t entered; /* `cycles` before the running block, which is charged whole as it starts */
    struct fence fences[FENCES];
    uint32_t flash, flash_size, trap;
    uint32_t ram_code, ram_code_size;
    uint32_t runs_ram_code; /* 0 while that code is not yet mapped */
    uint32_t remapped_size; /* of the RAM at SYSTEM_BUS that is also mapped at 0 */
    /* If `stalls`, `fetch` has replayed all before `replayed`, which is 0 when it has lost track.
     */
    uint32_t stalls, taken_branch, replayed, replayed_cost;
    uint32_t stack, stack_size, lowest, lowest_used; /* the last leaves out the wipe */
    uint32_t last, next, function;
    uint32_t tracing, allows_unaligned;
    uint32_t accessed; /* by the latest load or store */
    uint32_t stop, stop_pc, stop_address;
};

static uint32_t read_register(const struct cpu *cpu, int id) {
    uint32_t value = 0;
    uc_reg_read(cpu->uc, id, &value);
    return value;
}

static void stop(struct cpu *cpu, enum stop reason, uint32_t pc, uint32_t address) {
    if (cpu->stop == RUNNING) {
        cpu->stop = reason;
        cpu->stop_pc = pc;
        cpu->stop_address = address;
    }
    uc_emu_stop(cpu->uc);
}

static void record(struct cpu *cpu, enum event event, uint32_t pc, uint32_t value) {
    if (cpu->trace_words == cpu->trace_capacity) {
        uint64_t capacity = cpu->trace_capacity ? 2 * cpu->trace_capacity : 1U << 16;
        uint32_t *grown = realloc(cpu->trace, capacity * sizeof *grown);
        if (grown == NULL) {
            stop(cpu, NO_MEMORY, pc, 0);
            return;
        }
        cpu->trace = grown;
        cpu->trace_capacity = capacity;
    }
    cpu->trace[cpu->trace_words++] = pc << 2 | event;
    cpu->trace[cpu->trace_words++] = value;
}

static int in_flash(const struct cpu *cpu, uint32_t address) {
    return address - cpu->flash < cpu->flash_size;
}

static struct site *site_at(const struct cpu *cpu, uint32_t address) {
    uint32_t in_ram = cpu->flash_size + (address - cpu->ram_code);
    return &cpu->sites[(in_flash(cpu, address) ? address - cpu->flash : in_ram) / 2];
}

static void spend(struct cpu *cpu, uint32_t cycles) {
    cpu->cycles += cycles;
    cpu->profile[cpu->function] += cycles;
}

/* Charges what the next instruction waits. It reads `words` of flash from `address`. */
static void replay(struct cpu *cpu, uint32_t address, uint32_t words) {
    struct fetch *fetch = cpu->fetch;
    uint32_t pc = cpu->replayed;
    const struct site *now = site_at(cpu, pc);
    int64_t start = fetch_instruction(fetch, pc + now->length);
    for (uint32_t word = 0; word < words; word++) {
        start = read_data(fetch, address + 4 * word, start);
    }
    if (pc >= SYSTEM_BUS) {
        fetch->arrival += (now->bytes + 3) / 4; /* Its data keeps fetches off their common bus. */
    }
    spend(cpu, (uint32_t)(start - fetch->now));
    fetch->now = start + cpu->replayed_cost;
    cpu->replayed += now->length;
    cpu->replayed_cost = cpu->replayed < cpu->next ? site_at(cpu, cpu->replayed)->cost : 0;
}

static void replay_to(struct cpu *cpu, uint32_t end) {
    while (cpu->replayed && cpu->replayed < end) {
        replay(cpu, 0, 0);
    }
}

static void start_replay(struct cpu *cpu, const struct site *block, uint32_t address, int falls) {
    uint32_t refill = falls ? 0 : cpu->taken_branch;
    if (!falls || !cpu->replayed) {
        fetch_jump(cpu->fetch, address, refill);
    }
    cpu->replayed = address;
    cpu->replayed_cost = (falls ? block->fallen : block->jumped) - refill - block->rest;
}

/* An access that competes with fetches: to flash, or to the RAM that the code itself runs from. */
static void replay_access(struct cpu *cpu, const struct site *now, uint32_t pc, uint32_t address) {
    uint32_t words = (now->bytes + 3U) / 4;
    if (in_flash(cpu, address)) {
        replay_to(cpu, pc);
        replay(cpu, address, words);
    } else if (pc < cpu->remapped_size && address - SYSTEM_BUS < cpu->remapped_size) {
        replay_to(cpu, pc + 1);
        cpu->fetch->arrival += words;
    }
}

static void on_block(uc_engine *uc, uint64_t start, uint32_t size, void *context) {
    (void)uc;
    struct cpu *cpu = context;
    uint32_t address = (uint32_t)start;
    replay_to(cpu, cpu->next);
    int in_ram_code = cpu->runs_ram_code && address - cpu->ram_code < cpu->ram_code_size;
    if (!in_flash(cpu, address) && !in_ram_code) {
        stop(cpu, NOT_IN_FLASH, cpu->last, address);
        return;
    }
    /* Only a branch's target is sure to lie outside an IT block, which defers a stop. */
    if ((cpu->cycles >= cpu->deadline && address != cpu->next) || cpu->stop != RUNNING) {
        stop(cpu, DEADLINE, address, 0);
        return;
    }
    const struct site *block = site_at(cpu, address);
    uint32_t after = address == cpu->next ? cpu->last : 0;
    if (block->size != size || (after && block->after != after)) {
        cpu->price(address, size, after);
    }
    cpu->last = block->last;
    cpu->next = address + size;
    cpu->function = block->function;
    cpu->entered = cpu->cycles;
    spend(cpu, after ? block->fallen : block->jumped);
    if (cpu->stalls) {
        start_replay(cpu, block, address, after != 0);
    }
    if (cpu->stack_size) {
        uint32_t sp = read_register(cpu, UC_ARM_REG_SP);
        cpu->lowest = sp < cpu->lowest ? sp : cpu->lowest;
    }
    if (cpu->tracing) {
        record(cpu, BRANCH, address, address);
    }
    if (address == cpu->trap) {
        cpu->on_trap();
    }
}

static enum stop check_bounds(struct cpu *cpu, const struct site *now, uint32_t address) {
    if (address - cpu->stack < cpu->stack_size) {
        cpu->lowest = address < cpu->lowest ? address : cpu->lowest;
        if (now->flags & WIPES) {
            return RUNNING;
        }
        cpu->lowest_used = address < cpu->lowest_used ? address : cpu->lowest_used;
        int below = !(now->flags & PUSHES) && address < read_register(cpu, UC_ARM_REG_SP);
        return below ? BELOW_STACK : RUNNING;
    }
    for (const struct fence *fence = cpu->fences; fence < cpu->fences + FENCES; fence++) {
        for (uint32_t at = address - fence->base, left = now->bytes; left; at++, left--) {
            if (at < fence->size && !fence->owned[at]) {
                return OUTSIDE;
            }
        }
    }
    return RUNNING;
}

static void on_access(struct cpu *cpu, const struct site *now, uint32_t pc) {
    uint32_t address = now->offset;
    if (now->base) {
        address += read_register(cpu, now->base);
    }
    if (now->index) {
        address += read_register(cpu, now->index) << now->shift;
    }
    cpu->accessed = address;
    if (cpu->replayed) {
        replay_access(cpu, now, pc, address);
    }
    enum stop verdict = check_bounds(cpu, now, address);
    if (address & (now->bytes - 1U) & 3) {
        if (!cpu->allows_unaligned || now->flags & NEEDS_ALIGNMENT) {
            verdict = UNALIGNED;
        }
        spend(cpu, now->bytes == 4 && address % 2 ? 2 : 1);
    }
    if (verdict != RUNNING) {
        stop(cpu, verdict, pc, address);
    }
    if (cpu->tracing) {
        record(cpu, ADDRESS, pc, address);
    }
}

/* Runs before each instruction whose condition holds. */
static void on_instruction(uc_engine *uc, uint64_t address, uint32_t size, void *context) {
    (void)uc, (void)size;
    struct cpu *cpu = context;
    uint32_t pc = (uint32_t)address;
    const struct site *now = site_at(cpu, pc);
    if (now->bytes) {
        on_access(cpu, now, pc);
    } else if (cpu->tracing) {
        for (int i = 0; i < MAX_OPERANDS && now->operands[i]; i++) {
            record(cpu, OPERAND, pc, read_register(cpu, now->operands[i]));
        }
    }
}

size_t model_size(void) {
    return sizeof(struct cpu);
}

static int hook_code(struct cpu *cpu, uint32_t start, uint32_t size) {
    uc_hook hook = 0;
    return size && uc_hook_add(cpu->uc, &hook, UC_HOOK_CODE, (void *)on_instruction, cpu, start,
                               start + size - 1);
}

int model_attach(struct cpu *cpu) {
    uc_hook hook = 0;
    cpu->fetch = calloc(1, sizeof *cpu->fetch);
    if (cpu->fetch == NULL) {
        return 1;
    }
    cpu->fetch->flash = cpu->flash;
    cpu->fetch->flash_size = cpu->flash_size;
    return uc_hook_add(cpu->uc, &hook, UC_HOOK_BLOCK, (void *)on_block, cpu, 1, 0) ||
           hook_code(cpu, cpu->flash, cpu->flash_size) ||
           hook_code(cpu, cpu->ram_code, cpu->ram_code_size);
}

void model_release(struct cpu *cpu) {
    free(cpu->trace);
    free(cpu->fetch);
}

void model_cool(struct cpu *cpu) {
    fetch_cool(cpu->fetch);
    cpu->replayed = 0;
}

/* Without wait states, and with all code in flash, nothing stalls and nothing is replayed. */
void model_set_flash(struct cpu *cpu, uint32_t wait_states, int prefetch, int code, int data) {
    cpu->fetch->wait_states = wait_states;
    cpu->fetch->prefetch = prefetch != 0;
    cache_resize(&cpu->fetch->code, code ? CODE_LINES : 0);
    cache_resize(&cpu->fetch->data, data ? DATA_LINES : 0);
    cpu->stalls = wait_states || cpu->ram_code_size;
    if (!cpu->stalls || !cpu->replayed) {
        model_cool(cpu);
    }
}

/* Charges the stalls of the block that ran last. */
void model_settle(struct cpu *cpu) {
    replay_to(cpu, cpu->next);
}

void model_write_registers(const struct cpu *cpu, const int *ids, const uint32_t *values,
                           int count) {
    for (int i = 0; i < count; i++) {
        uc_reg_write(cpu->uc, ids[i], &values[i]);
    }
}

void model_read_registers(const struct cpu *cpu, const int *ids, uint32_t *values, int count) {
    for (int i = 0; i < count; i++) {
        values[i] = read_register(cpu, ids[i]);
    }
}
