/* An instruction as decode.py cracks it, and one execution of it. cpu.py mirrors these. */
#ifndef MODEL_OPS_H
#define MODEL_OPS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { LOAD = 1, STORE, CONDITIONAL, JUMP };
enum { UXTW = 1, SXTW };

struct uop {
    uint8_t pipe, busy, latency, early, offset, size, read_count, write_count;
    int8_t accumulator;
    uint8_t reads[8], writes[3];
};

/* Registers have Unicorn's numbers here, and 0 means none. `timed` are the operands of a division,
 * and `timed_bits` their width. */
struct op {
    int32_t displacement, base, index, timed[2];
    uint8_t kind, extension, shift, bytes, timed_bits, count;
    struct uop uops[10];
};

/* `value` is the address that it touched, or where a branch went. */
struct step {
    uint32_t pc, value;
};

static bool is_taken(const struct step *branch) {
    return branch->value != branch->pc + 4;
}

#endif
