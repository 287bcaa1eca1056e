/* The three cores behind one call. */
#ifndef TRACED_PIPELINE_H
#define TRACED_PIPELINE_H

#include "m33.h"
#include "m55.h"
#include "m7.h"

enum { M55, M7, M33 };

/* Time starts so late that a result which is ready at 0 delays nothing. */
static inline pipeline empty_pipeline(result *results) {
    return (pipeline){.now = 16, .results = results, .taken = BOTH_SLOTS};
}

static inline void issue(unsigned core, pipeline *p, step next) {
    if (core == M55) {
        m55_issue(p, next);
    } else if (core == M7) {
        m7_issue(p, next);
    } else {
        m33_issue(p, next);
    }
}

#endif
