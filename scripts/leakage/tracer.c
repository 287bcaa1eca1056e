/* Runs Thumb-2 code in all lanes at once, and adds up each sample of simulated, noise-free leakage.
 * tracer.py describes each instruction when it first runs. */
#include "channels.h"
#include "operations.h"

static struct value *holds(struct tracer *t, uint32_t condition) {
    struct value *mask = fresh(t);
    test_condition(mask->lane, t->flags->lane, condition);
    return seal(mask);
}

static int holds_everywhere(struct tracer *t, uint32_t condition) {
    if (condition == UNCONDITIONAL) {
        return 1;
    }
    struct value *mask = holds(t, condition);
    uint32_t word = agreed(t, mask, BRANCH_VARIES);
    release(t, mask);
    return word != 0;
}

/* An instruction whose condition fails counts as one that rewrites its registers unchanged. */
static void keep_unless(struct tracer *t, uint32_t condition, struct value *value,
                        const struct value *old) {
    if (condition != UNCONDITIONAL) {
        struct value *mask = holds(t, condition);
        EACH_LANE {
            value->lane[i] = (value->lane[i] & mask->lane[i]) | (old->lane[i] & ~mask->lane[i]);
        }
        release(t, mask);
    }
    seal(value);
}

static struct value *shifted_source(struct tracer *t, const struct site *site) {
    if (!site->amount) {
        return share(t->registers[site->b]);
    }
    struct value *value = fresh(t);
    shift_all(value->lane, t->registers[site->b]->lane, site->shift, site->amount);
    return seal(value);
}

static void operate(struct tracer *t, const struct site *site, uint32_t condition) {
    struct value **registers = t->registers, *flags = NULL;
    struct value *b =
        site->b == NO_REGISTER ? constant(t, site->immediate) : shifted_source(t, site);
    struct value *results[2] = {fresh(t), fresh(t)};
    struct sources in = {registers[site->a]->lane, b->lane, registers[site->c]->lane,
                         registers[site->d]->lane, t->flags->lane};

    if (t->totals) {
        leak_operands(t, site, b);
    }
    compute(results[0]->lane, results[1]->lane, site, in);
    if (site->sets_flags == ALWAYS || (site->sets_flags == OUTSIDE_IT && !t->it_state)) {
        flags = fresh(t);
        compute_flags(flags->lane, site, in, registers[site->b]->lane, results[0]->lane);
        keep_unless(t, condition, flags, t->flags);
    }
    for (size_t n = 0; n < site->count && n < 2; n++) {
        size_t number = site->registers[n];
        keep_unless(t, condition, results[n], registers[number]);
        if (t->totals) {
            leak_result(t, number, results[n]);
        }
        replace(t, &registers[number], share(results[n]));
    }
    if (flags) {
        if (t->totals) {
            leak_flags(t, flags);
        }
        replace(t, &t->flags, flags);
    }
    release(t, results[1]);
    release(t, results[0]);
    release(t, b);
}

static inline uint32_t *ram_word(struct tracer *t, uint32_t address) {
    uint32_t at = address - t->ram_base;
    return at < t->ram_size ? t->ram[at / 4] : NULL;
}

/* The aligned word that holds `address`. */
static struct value *peek(struct tracer *t, uint32_t address) {
    const uint32_t *word = ram_word(t, address);
    if (word) {
        struct value *value = fresh(t);
        copy_lanes(value->lane, word);
        return seal(value);
    }
    if (address - t->flash_base >= t->flash_size) {
        fail(t, BAD_ADDRESS);
        return constant(t, 0);
    }
    return constant(t, t->flash[(address - t->flash_base) / 4]);
}

static struct value *read_word(struct tracer *t, uint32_t address) {
    struct value *word = peek(t, address);
    if (t->totals) {
        leak_read(t, word);
    }
    return word;
}

static struct value *load(struct tracer *t, uint32_t address, uint32_t width, int is_signed) {
    struct value *low = read_word(t, address);
    uint32_t skipped = 8 * (address % 4), unused = 32 - 8 * width;
    if (!skipped && !unused) {
        return low;
    }
    struct value *high = skipped > unused ? read_word(t, address + 4) : share(low);
    struct value *value = fresh(t);
    uint32_t *restrict out = value->lane, sign = is_signed ? 0x80000000U >> unused : 0;
    EACH_LANE {
        uint32_t word = low->lane[i] >> skipped | high->lane[i] << (31 - skipped) << 1;
        out[i] = ((word & ~0U >> unused) ^ sign) - sign;
    }
    release(t, high);
    release(t, low);
    return seal(value);
}

/* Sets the bits under `mask` of an aligned word to those of `value`, rotated left. */
static void write_word(struct tracer *t, uint32_t address, struct value *value, uint32_t rotation,
                       uint32_t mask) {
    uint32_t *cell = ram_word(t, address);
    if (!cell) {
        fail(t, BAD_ADDRESS);
        return;
    }
    struct value *old = peek(t, address), *word = mask == ~0U ? share(value) : fresh(t);
    if (word != value) {
        uint32_t *restrict out = word->lane;
        EACH_LANE {
            uint32_t moved = value->lane[i] << rotation | value->lane[i] >> (31 - rotation) >> 1;
            out[i] = (old->lane[i] & ~mask) | (moved & mask);
        }
        seal(word);
    }
    if (t->totals) {
        leak_written_word(t, old, word);
    }
    copy_lanes(cell, word->lane);
    release(t, word);
    release(t, old);
}

static void store(struct tracer *t, uint32_t address, uint32_t width, struct value *value) {
    uint32_t skipped = 8 * (address % 4);
    uint64_t mask = (uint64_t)(~0U >> (32 - 8 * width)) << skipped;
    write_word(t, address, value, skipped, (uint32_t)mask);
    if (mask >> 32) {
        write_word(t, address + 4, value, skipped, (uint32_t)(mask >> 32));
    }
}

/* The new base is public. It takes no bus here, and so clears none. */
static void transfer(struct tracer *t, const struct site *site) {
    struct value *index = shifted_source(t, site);
    uint32_t base = agreed(t, t->registers[site->a], ADDRESS_VARIES);
    uint32_t address = base + agreed(t, index, ADDRESS_VARIES) + site->immediate;

    t->path = t->path * 31 + address;
    if (t->totals) {
        leak_operands(t, site, index);
    }
    release(t, index);
    for (size_t n = 0; n < site->count; n++, address += 4) {
        size_t number = site->registers[n];
        if (site->kind == STORE) {
            if (t->totals) {
                leak_stored_register(t, t->registers[number]);
            }
            store(t, address, site->width, t->registers[number]);
            continue;
        }
        struct value *value = load(t, address, site->width, site->is_signed);
        if (number == PC) {
            t->next_pc = agreed(t, value, BRANCH_VARIES) & ~1U;
            release(t, value);
            continue;
        }
        if (t->totals) {
            leak_write(t, number, value);
        }
        replace(t, &t->registers[number], value);
    }
    if (site->detail) {
        replace(t, &t->registers[site->a], constant(t, base + site->detail));
    }
    if (site->status != NO_REGISTER) {
        replace(t, &t->registers[site->status], constant(t, 0));
    }
}

/* To b + immediate. If there is a source a, only where it is zero, or with `detail`, is not. */
static void branch(struct tracer *t, const struct site *site) {
    const struct value *tested = t->registers[site->a];
    uint32_t target = agreed(t, t->registers[site->b], BRANCH_VARIES) + site->immediate, zeros = 0;

    if (t->totals) {
        leak_operands(t, site, t->registers[site->b]);
    }
    EACH_LANE {
        zeros += tested->lane[i] == 0;
    }
    if (zeros % LANES) {
        fail(t, BRANCH_VARIES);
    }
    if (site->count) {
        replace(t, &t->registers[LR], constant(t, t->next_pc | 1));
    }
    if (!zeros == site->detail) {
        t->next_pc = target & ~1U;
    }
}

/* SplitMix64: the masks have to be uniform here, not unpredictable. */
static inline uint32_t mix(uint64_t counter) {
    uint64_t word = counter * 0x9e3779b97f4a7c15U;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
    word = (word ^ word >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)(word ^ word >> 31);
}

/* The generator's own work gives no samples. With the masks off, every draw of every trace repeats
 * one stream: zeros would be refused as a stuck generator's. */
static void serve_masks(struct tracer *t) {
    uint32_t address = agreed(t, t->registers[1], ADDRESS_VARIES);
    uint32_t size = agreed(t, t->registers[2], ADDRESS_VARIES);
    struct totals *totals = t->totals;

    t->totals = NULL;
    for (uint32_t at = 0; at < size && t->fault == NONE; at += 4, t->seed += LANES) {
        struct value *masks = fresh(t);
        uint32_t *restrict out = masks->lane;
        FILL(mix(t->masks_on ? t->seed + i : at + 1))
        store(t, address + at, size - at < 4 ? size - at : 4, seal(masks));
        release(t, masks);
    }
    t->totals = totals;
}

static void step(struct tracer *t) {
    if (t->pc - t->flash_base >= t->flash_size) {
        fail(t, BAD_ADDRESS);
        return;
    }
    const struct site *site = &t->sites[(t->pc - t->flash_base) / 2];
    if (site->kind == UNKNOWN) {
        t->describe(t->pc);
    }
    uint32_t condition = t->it_state ? t->it_state >> 4 : site->condition;
    t->next_pc = t->pc + site->size;
    t->path = t->path * 31 + t->pc;
    if (site->kind == UNKNOWN) {
        fail(t, UNDESCRIBED);
    } else if (site->kind == IF_THEN) {
        t->it_state = site->amount;
        return;
    } else if (site->kind == OPERATION) {
        operate(t, site, condition);
    } else if (holds_everywhere(t, condition)) {
        (site->kind == BRANCH ? branch : transfer)(t, site);
    }
    t->it_state = t->it_state & 7 ? (t->it_state & 0xe0) | (t->it_state << 1 & 0x1f) : 0;
}

size_t tracer_size(void) {
    return sizeof(struct tracer);
}

/* Runs from `t->pc` to `end` with these r0 to r14, and nothing on the buses or in the FPU. */
void tracer_run(struct tracer *t, const uint32_t core[NO_REGISTER], uint32_t end) {
    t->first_free = NULL;
    for (size_t n = 0; n < VALUES; n++) {
        t->values[n].holders = 1;
        release(t, &t->values[n]);
    }
    for (size_t n = 0; n < REGISTERS; n++) {
        t->registers[n] = constant(t, n < NO_REGISTER ? core[n] : 0);
    }
    for (size_t n = 0; n < CHANNELS; n++) {
        t->lines[n] = constant(t, 0);
    }
    t->flags = constant(t, 0);
    t->last_read = constant(t, 0);
    t->count = t->path = t->it_state = t->fault = 0;
    while (t->pc != end) {
        if (t->pc == t->generator) {
            serve_masks(t);
        }
        step(t);
        if (t->fault != NONE) {
            return;
        }
        t->pc = t->next_pc;
    }
}
