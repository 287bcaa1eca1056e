/* The memory that the plugin shares with Python. session.py has the same layout. */
#ifndef TRACED_STATE_H
#define TRACED_STATE_H

#include "op.h"

enum { RUNNING, DEADLINE, OUTSIDE, UNALIGNED, NO_MEMORY = 5 };
enum { MOST_OPS = 1 << 17, MOST_FUNCTIONS = 1 << 12, ARENA_BYTES = 1 << 18, MOST_EVENTS = 1 << 27 };

typedef struct {
    uint32_t start, size;
} span;

typedef struct {
    uint64_t cycles, cycle_limit;
    uint32_t core, op_count;
    uint32_t pause_at; /* where the driver waits for Python; 0 in a firmware */
    uint32_t counter_at,
        reader_at; /* a firmware's word for its cycles, and the code that reads it */
    uint32_t tracing, event_count, lowest;
    uint32_t stop, stop_pc, stop_address;
    span code, variables, stack, buffers, constants;
    uint64_t profile[MOST_FUNCTIONS];
    uint8_t owned[2][ARENA_BYTES]; /* the bytes of buffers, and of constants, that were given out */
    op ops[MOST_OPS];              /* by address */
    uint32_t events[MOST_EVENTS][2];
} state;

#endif
