/* What the kernels image offers to a time_kernels.c. */
#ifndef HARNESS_KERNELS_H
#define HARNESS_KERNELS_H

#include "report.h"

/* What two readings of the timer cost. */
extern uint64_t timer_cycles;

#define KERNEL(name, statement)                                                                    \
    {                                                                                              \
        uint64_t start = hal_get_time();                                                           \
        statement;                                                                                 \
        report_value(name, "cycles:", hal_get_time() - start - timer_cycles);                      \
    }

/* Has a KERNEL for each thing to time. */
void time_kernels(void);

#endif
