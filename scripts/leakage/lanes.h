/* The state of LANES cores that run in lock step, each on the inputs of one trace. Code that takes
 * constant time follows one path in all of them, so each instruction is a short vector loop.
 * tracer.py and datapath.py mirror the structures and the enumerations. */
#ifndef LANES_H
#define LANES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define EACH_LANE for (size_t i = 0; i < LANES; i++)

enum channel {
    WEIGHT,
    REGISTER,
    BUS_A,
    BUS_B,
    SHIFTER,
    RESULT,
    MEMORY,
    READ_OR_WRITE,
    CELL,
    WRITE_PORT,
    LATCH_A,
    LATCH_B,
    STORED_OVER_A,
    A_AGAINST_B,
    NEIGHBOURS,
    FLAGS,
    CHANNELS
};
enum kind { UNKNOWN, OPERATION, LOAD, STORE, BRANCH, IF_THEN };
enum shift { LSL, LSR, ASR, ROR };
enum sets_flags { NEVER, ALWAYS, OUTSIDE_IT };
enum fault { NONE, TRACE_FULL, BAD_ADDRESS, UNDESCRIBED, ADDRESS_VARIES, BRANCH_VARIES };

/* r0 to r14 are 0 to 14, and s0 to s31 are 16 to 47. NO_REGISTER reads as zero. */
enum { LR = 14, NO_REGISTER = 15, PC = 15, REGISTERS = 48, UNCONDITIONAL = 14 };

/* One instruction. */
struct site {
    uint32_t immediate; /* in place of source b; or an offset, or where a branch goes */
    uint32_t detail;    /* see `enum operation`; for a transfer, the step of its base */
    uint8_t kind, size, operation, sets_flags, condition;
    uint8_t a, b, c, d;    /* the sources; a transfer goes to a + b + immediate */
    uint8_t shift, amount; /* of b; for IT, `amount` is its low byte */
    uint8_t bus_a[2], bus_b[2];
    uint8_t width, is_signed, status; /* of a transfer; `status` gets the zero of a STREX */
    uint8_t count, registers[32];     /* those that get results, or are loaded or stored */
};

/* A word of each lane. It never changes once it is sealed, so registers and buses share it. */
struct value {
    _Alignas(64) uint32_t lane[LANES];
    struct value *next_free;
    uint64_t serial;
    uint32_t holders, is_uniform;
};

struct totals {
    uint32_t sum, squares;
};

enum { VALUES = REGISTERS + CHANNELS + 16 };

struct tracer {
    const struct site *sites; /* one for each halfword of flash */
    void (*describe)(uint32_t address);
    struct totals *totals; /* what each sample is added to; null to record nothing */
    uint32_t *origins;     /* unless null: 16 * (pc - flash) + channel for each sample */
    const uint32_t *flash;
    uint32_t (*ram)[LANES];
    uint64_t count, capacity;
    uint64_t seed;
    uint64_t path; /* a hash of the addresses of all instructions and transfers */
    uint32_t flash_base, flash_size, ram_base, ram_size;
    uint32_t generator; /* the address of the generator that tracer.c serves */
    uint32_t masks_on;
    uint32_t fault, pc;

    /* From here on, private. */
    struct value *registers[REGISTERS], *flags;
    struct value *lines[CHANNELS], *last_read; /* what each bus or latch holds */
    uint64_t recent[2][2];                     /* the serials of the last two transitions */
    uint64_t serial;
    uint32_t next_pc, it_state;
    struct value *first_free, values[VALUES];
};

static inline void fail(struct tracer *t, enum fault fault) {
    if (t->fault == NONE) {
        t->fault = fault;
    }
}

/* The caller fills and seals it, and releases it in the end. */
static inline struct value *fresh(struct tracer *t) {
    struct value *value = t->first_free;
    t->first_free = value->next_free;
    value->holders = 1;
    value->serial = ++t->serial;
    return value;
}

static inline struct value *seal(struct value *value) {
    uint32_t first = value->lane[0], differences = 0;
    if (first != value->lane[LANES - 1]) {
        value->is_uniform = 0;
        return value;
    }
    EACH_LANE {
        differences |= value->lane[i] ^ first;
    }
    value->is_uniform = !differences;
    return value;
}

static inline void copy_lanes(uint32_t *restrict to, const uint32_t *from) {
    memcpy(to, from, sizeof(uint32_t[LANES]));
}

static inline struct value *constant(struct tracer *t, uint32_t word) {
    struct value *value = fresh(t);
    EACH_LANE {
        value->lane[i] = word;
    }
    value->is_uniform = 1;
    return value;
}

static inline struct value *share(struct value *value) {
    value->holders++;
    return value;
}

static inline void release(struct tracer *t, struct value *value) {
    if (--value->holders == 0) {
        value->next_free = t->first_free;
        t->first_free = value;
    }
}

/* Hands the caller's hold on `value` to a register or a bus. */
static inline void replace(struct tracer *t, struct value **holder, struct value *value) {
    release(t, *holder);
    *holder = value;
}

/* The word of a value that steers the core, and so must be the same in all lanes. */
static inline uint32_t agreed(struct tracer *t, const struct value *value, enum fault otherwise) {
    if (!value->is_uniform) {
        fail(t, otherwise);
    }
    return value->lane[0];
}

#endif
