/* The library's calls on static buffers, so that every image makes them alike. */
#ifndef HARNESS_CALLS_H
#define HARNESS_CALLS_H

#include <stdbool.h>

#include "random.h"

/* Every scheme gives these values. */
enum { STATUS_OK = 0, STATUS_RNG = -1, STATUS_KEY = -2 };

typedef struct {
    const char *name;
    int (*run)(void);       /* returns the library's status */
    bool (*is_right)(void); /* judges its output; NULL where a later call does */
    bool seldom;            /* most known answers leave it out, to save time */
} call;

/* In an order in which each call has its inputs. */
typedef struct {
    const call *calls;
    size_t count;
} call_list;

#define CALL_LIST(array)                                                                           \
    { array, sizeof(array) / sizeof((array)[0]) }

extern const call_list plain_calls;   /* the kind's, from plain_calls.c */
extern const call_list further_calls; /* the scheme's, from further_calls.c; they run afterwards */

/* What the calls draw from. */
extern generator *coin_source; /* for keys and messages */
extern generator *mask_source;

/* plain_calls.c sets up the inputs of a benchmark's iteration here. */
void plain_calls_prepare(unsigned iteration);

/* Ends the run with an error unless `status` is STATUS_OK. */
void call_require(const call *made, int status);

/* Makes the calls through `wrapper`, and ends the run at a bad status or output. */
void calls_make(call_list list, int (*wrapper)(const call *next));

/* The wrapper that adds nothing. */
int call_run(const call *next);

/* Makes one plain call, and judges its status alone. */
void call_plain(size_t index);

/* Flips one random bit among the first `size` bytes. */
void flip_a_bit(uint8_t *bytes, size_t size);

#endif
