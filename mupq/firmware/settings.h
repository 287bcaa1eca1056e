/* The choices of the command line. They stand in one object, so that a change rebuilds no other. */
#ifndef HARNESS_SETTINGS_H
#define HARNESS_SETTINGS_H

#include "hal.h"

typedef struct {
    const char *stem; /* the image's name, up to its last word */
    unsigned iterations;
    enum clock_mode clock; /* of the images that measure */
    size_t stack_limit;    /* 0 for none */
} harness_settings;

extern const harness_settings settings;

#endif
