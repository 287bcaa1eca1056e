/* What the kernels image offers to a time_kernels.c. */
#ifndef HARNESS_KERNELS_H
#define HARNESS_KERNELS_H

#include "report.h"

/* What two readings of the timer cost. */
extern uint64_t timer_cycles;

#ifdef HARNESS_HOSTED
/* A real clock is too coarse for one call, and a real processor needs a few to warm up. */
#define KERNEL(name, statement)                                                                    \
    {                                                                                              \
        const unsigned turns = hal_clock_hz() ? 10000 : 1;                                         \
        uint64_t start = hal_get_time();                                                           \
        for (unsigned turn = 0; turn < turns; turn++) {                                            \
            statement;                                                                             \
        }                                                                                          \
        report_value(name, "cycles:", (hal_get_time() - start - timer_cycles) / turns);            \
    }
#else
#define KERNEL(name, statement)                                                                    \
    {                                                                                              \
        uint64_t start = hal_get_time();                                                           \
        statement;                                                                                 \
        report_value(name, "cycles:", hal_get_time() - start - timer_cycles);                      \
    }
#endif

/* Has a KERNEL for each thing to time. */
void time_kernels(void);

#endif
