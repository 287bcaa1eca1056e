/* The library's calls on one static set of buffers, so that every image makes them alike. */
#ifndef HARNESS_CALLS_H
#define HARNESS_CALLS_H

#include <stdbool.h>

#include "kem.h"

typedef struct {
    uint8_t pk[PK_BYTES];
    uint8_t sk[SK_BYTES];
    uint8_t ct[CT_BYTES];
    uint8_t sent[SS_BYTES];     /* the shared secret from the last encapsulation */
    uint8_t received[SS_BYTES]; /* and from the last decapsulation */
    saber_rng *rng;             /* for keys and messages */
    saber_rng *masks;
} call_state;

extern call_state exchange;

typedef struct {
    const char *name;
    int (*run)(void); /* returns the library's status */
    bool decapsulates;
} call;

/* An order in which each call has its inputs. The three plain calls come first. */
extern const call calls[];
extern const size_t call_count;
enum { CALL_KEYPAIR, CALL_ENCAPS, CALL_DECAPS, PLAIN_CALLS };

/* Ends the run with an error unless `status` is SABER_OK. */
void call_require(const call *made, int status);

bool secrets_agree(void);

/* Makes calls[first..end) through `wrapper`, and ends the run at a bad status or secret. */
void calls_make(size_t first, size_t end, int (*wrapper)(const call *next));

/* The wrapper that adds nothing. */
int call_run(const call *next);

#endif
