/* Turns each executed instruction into samples of simulated, noise-free leakage. tracer.py mirrors
 * these structures, and describes each instruction when it first runs. */
#include <stdint.h>
#include <string.h>
#include <unicorn/unicorn.h>

enum channel { WEIGHT, REGISTER, BUS_A, BUS_B, SHIFTER, RESULT, MEMORY, READ_OR_WRITE, CELL };
enum kind { UNKNOWN, OPERATION, LOAD, STORE, IF_THEN };
enum shift { LSL, LSR, ASR, ROR };
enum fault { NONE, TRACE_FULL, BAD_ADDRESS, UNDESCRIBED_WRITE, UNDESCRIBED_INSTRUCTION };

/* r0 to r14 are 0 to 14, and s0 to s31 are 16 to 47. */
enum { REGISTERS = 48, NO_REGISTER = 15, MAX_WORDS = 34, MAX_SAMPLES = 8 * 5 };

struct site {
    uint64_t written; /* a bit for each register */
    uint64_t stored;
    uint32_t offset; /* it touches `bytes` at base + offset + (index << index_shift) */
    uint8_t bytes, base, index, index_shift;
    uint8_t kind, size;
    uint8_t bus_a[2], bus_b[2];
    uint8_t shift, amount; /* of bus_b[0]; for IT, `amount` counts the instructions */
};

struct region {
    uint32_t base, size;
    uint8_t *bytes;
};

struct tracer {
    uc_engine *uc;
    struct site *sites; /* one for each halfword of flash */
    void (*describe)(uint32_t address);
    int16_t *samples;
    uint32_t *origins; /* unless null: 16 * (pc - flash) + channel for each sample */
    uint64_t count, capacity;
    uint64_t seed;
    struct region flash, ram;
    uint32_t generator; /* the address of the saber_rng that this file serves */
    uint32_t masks_on, verifying;
    uint32_t fault, fault_pc;

    /* From here on, private. */
    const struct site *running;
    uint32_t pc, conditional_pc, conditional_left;
    const uint8_t *touched;
    uint32_t words, before[MAX_WORDS];
    uint32_t registers[REGISTERS];
    uint32_t bus_a, bus_b, shifter, result, memory, directed[2];
    uint32_t was_shifted;
    int ids[REGISTERS];
};

static inline int weight(uint32_t word) {
    word -= (word >> 1) & 0x55555555U;
    word = (word & 0x33333333U) + ((word >> 2) & 0x33333333U);
    return (int)((((word + (word >> 4)) & 0x0f0f0f0fU) * 0x01010101U) >> 24);
}

/* The Hamming distance of putting `value` on a bus, or into a register. */
static inline int drive(uint32_t *line, uint32_t value) {
    int distance = weight(*line ^ value);
    *line = value;
    return distance;
}

static inline void emit(struct tracer *t, enum channel channel, int value) {
    if (t->origins) {
        t->origins[t->count] = 16 * (t->pc - t->flash.base) + channel;
    }
    t->samples[t->count++] = (int16_t)value;
}

static void fail(struct tracer *t, enum fault fault) {
    if (t->fault == NONE) {
        t->fault = fault;
        t->fault_pc = t->pc;
    }
    t->running = NULL;
    uc_emu_stop(t->uc);
}

static inline uint32_t read_register(const struct tracer *t, int number) {
    uint32_t value = 0;
    uc_reg_read(t->uc, t->ids[number], &value);
    return value;
}

static uint8_t *host_bytes(const struct region *region, uint32_t address, uint32_t size) {
    uint32_t at = address - region->base;
    return at < region->size && size <= region->size - at ? region->bytes + at : NULL;
}

static inline uint32_t shifted(uint32_t value, enum shift shift, unsigned amount) {
    uint64_t above = shift == ROR ? value : (shift == ASR && value >> 31 ? UINT32_MAX : 0);
    return shift == LSL ? value << amount : (uint32_t)((above << 32 | value) >> amount);
}

/* A bus keeps its value until another register is read through it. */
static inline void read_operands(struct tracer *t, const struct site *site) {
    const uint32_t *value = t->registers;
    if (site->bus_a[0] != NO_REGISTER) {
        int distance = drive(&t->bus_a, value[site->bus_a[0]]);
        if (site->bus_a[1] != NO_REGISTER) {
            distance += drive(&t->bus_a, value[site->bus_a[1]]);
        }
        emit(t, BUS_A, distance);
    }
    if (site->bus_b[0] == NO_REGISTER && !site->stored) {
        return;
    }
    int distance = 0;
    if (site->bus_b[0] != NO_REGISTER) {
        distance = drive(&t->bus_b, value[site->bus_b[0]]);
        int behind = drive(&t->shifter, shifted(t->bus_b, site->shift, site->amount));
        if (site->amount || t->was_shifted) { /* or else it equals the distance on the bus */
            emit(t, SHIFTER, behind);
        }
        t->was_shifted = site->amount;
    }
    uint64_t more = site->stored;
    if (site->bus_b[1] != NO_REGISTER) {
        more = 1ULL << site->bus_b[1];
    }
    for (; more; more &= more - 1) {
        t->shifter = value[__builtin_ctzll(more)];
        t->was_shifted = 0;
        distance += drive(&t->bus_b, t->shifter);
    }
    emit(t, BUS_B, distance);
}

/* The memory bus carries whole aligned words, even for a byte. */
static inline void note_memory(struct tracer *t, const struct site *site) {
    uint32_t address =
        site->offset + t->registers[site->base] + (t->registers[site->index] << site->index_shift);
    t->words = (address % 4 + site->bytes + 3) / 4;
    t->touched = host_bytes(&t->ram, address & ~3U, 4 * t->words);
    if (!t->touched) {
        t->touched = host_bytes(&t->flash, address & ~3U, 4 * t->words);
    }
    if (!t->touched) {
        fail(t, BAD_ADDRESS);
    } else if (site->kind == STORE) {
        for (size_t i = 0; i < t->words; i++) {
            memcpy(&t->before[i], t->touched + 4 * i, 4);
        }
    }
}

static inline void move_words(struct tracer *t, int stores) {
    int bus = 0, directed = 0, cells = 0, ones = 0;
    for (size_t i = 0; i < t->words; i++) {
        uint32_t word = 0;
        memcpy(&word, t->touched + 4 * i, 4);
        bus += drive(&t->memory, word);
        directed += drive(&t->directed[stores], word);
        if (stores) {
            cells += weight(word ^ t->before[i]);
            ones += weight(word);
        }
    }
    emit(t, MEMORY, bus);
    emit(t, READ_OR_WRITE, directed);
    if (stores) {
        emit(t, CELL, cells);
        emit(t, WEIGHT, ones);
    }
}

/* What the last instruction did shows only now. */
static inline void retire(struct tracer *t) {
    const struct site *site = t->running;
    if (!site) {
        return;
    }
    t->running = NULL;
    int ones = 0, overwritten = 0, result = 0;
    for (uint64_t left = site->written; left; left &= left - 1) {
        int number = __builtin_ctzll(left);
        uint32_t value = read_register(t, number);
        ones += weight(value);
        overwritten += drive(&t->registers[number], value);
        result += site->kind == OPERATION ? drive(&t->result, value) : 0;
    }
    if (site->written && site->kind != STORE) {
        emit(t, WEIGHT, ones);
        emit(t, REGISTER, overwritten);
    }
    if (site->kind == LOAD || site->kind == STORE) {
        move_words(t, site->kind == STORE);
    } else if (site->written) {
        emit(t, RESULT, result);
    }
    for (int number = 0; t->verifying && number < REGISTERS; number++) {
        if (number != NO_REGISTER && t->registers[number] != read_register(t, number)) {
            fail(t, UNDESCRIBED_WRITE);
        }
    }
}

static inline const struct site *site_at(struct tracer *t, uint32_t address) {
    const struct site *site = &t->sites[(address - t->flash.base) / 2];
    if (site->kind == UNKNOWN) {
        t->describe(address);
    }
    return site;
}

static inline void issue(struct tracer *t, uint32_t address) {
    const struct site *site = site_at(t, address);
    t->pc = address;
    t->running = site;
    if (site->kind == UNKNOWN) {
        fail(t, UNDESCRIBED_INSTRUCTION);
    } else if (site->kind == IF_THEN) {
        t->conditional_pc = address + site->size;
        t->conditional_left = site->amount;
    } else {
        read_operands(t, site);
        if (site->bytes) {
            note_memory(t, site);
        }
    }
}

/* Unicorn passes over an instruction whose condition fails. It counts as one that rewrites its
 * registers unchanged, so that all traces have the same length. */
static void catch_up(struct tracer *t, uint32_t address) {
    while (t->conditional_left) {
        uint32_t expected = t->conditional_pc;
        t->conditional_pc += site_at(t, expected)->size;
        t->conditional_left--;
        if (expected == address) {
            return;
        }
        if (!site_at(t, expected)->bytes) {
            issue(t, expected);
            for (uint64_t left = t->running ? t->running->written : 0; left; left &= left - 1) {
                int number = __builtin_ctzll(left);
                t->registers[number] = read_register(t, number);
            }
            retire(t);
        }
    }
}

/* SplitMix64: the masks have to be uniform here, not unpredictable. */
static uint64_t next_masks(struct tracer *t) {
    uint64_t word = t->seed += 0x9e3779b97f4a7c15U;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
    word = (word ^ word >> 27) * 0x94d049bb133111ebU;
    return t->masks_on ? word ^ word >> 31 : 0;
}

static void serve_masks(struct tracer *t) {
    uint32_t size = t->registers[2];
    uint8_t *out = host_bytes(&t->ram, t->registers[1], size);
    if (!out) {
        fail(t, BAD_ADDRESS);
        return;
    }
    for (uint32_t at = 0; at < size; at += 8) {
        uint64_t word = next_masks(t);
        memcpy(out + at, &word, size - at < 8 ? size - at : 8);
    }
}

static void on_instruction(uc_engine *uc, uint64_t address, uint32_t size, void *context) {
    (void)uc, (void)size;
    struct tracer *t = context;
    if (t->fault != NONE || t->count + MAX_SAMPLES > t->capacity) {
        fail(t, TRACE_FULL);
        return;
    }
    retire(t);
    if (t->conditional_left) {
        catch_up(t, (uint32_t)address);
    }
    issue(t, (uint32_t)address);
    if (address == t->generator) {
        serve_masks(t);
    }
}

size_t tracer_size(void) {
    return sizeof(struct tracer);
}

int tracer_attach(struct tracer *t, const int ids[REGISTERS]) {
    uc_hook hook = 0;
    memcpy(t->ids, ids, sizeof t->ids);
    return (int)uc_hook_add(t->uc, &hook, UC_HOOK_CODE, (void *)on_instruction, t, 1, 0);
}

/* Starts a call from these r0 to r14, with nothing on the buses or in the FPU. */
void tracer_begin(struct tracer *t, const uint32_t core[NO_REGISTER]) {
    for (int number = 0; number < REGISTERS; number++) {
        t->registers[number] = number < NO_REGISTER ? core[number] : 0;
        if (number != NO_REGISTER) {
            uc_reg_write(t->uc, t->ids[number], &t->registers[number]);
        }
    }
    t->bus_a = t->bus_b = t->shifter = t->result = t->memory = t->directed[0] = t->directed[1] = 0;
    t->was_shifted = t->conditional_left = t->fault = 0;
    t->count = 0;
    t->running = NULL;
}

void tracer_end(struct tracer *t) {
    retire(t);
}
