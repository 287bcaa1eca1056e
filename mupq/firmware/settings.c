#include "settings.h"

const harness_settings settings = {HARNESS_STEM, MUPQ_ITERATIONS, HARNESS_CLOCK,
                                   HARNESS_STACK_LIMIT};
