#include "calls.h"

#include <string.h>

#include "report.h"

call_state exchange __attribute__((aligned(8)));

static int keypair(void) {
    return KEM(keypair)(exchange.pk, exchange.sk, exchange.rng, NULL);
}

static int encaps(void) {
    return KEM(encaps)(exchange.ct, exchange.sent, exchange.pk, exchange.rng, NULL);
}

static int decaps(void) {
    return KEM(decaps)(exchange.received, exchange.ct, exchange.sk);
}

#ifndef HARNESS_SMALL_RAM
/* Each key object lives from the call that makes it to the call after. */
static union {
    KEM(expanded_public) expanded_public;
    KEM(expanded_secret) expanded_secret;
#ifdef SABER_MASKED
    KEM(masked_key) masked;
#endif
} key;

static int expand_public(void) {
    return KEM(expand_public)(&key.expanded_public, exchange.pk);
}

static int encaps_expanded(void) {
    return KEM(encaps_expanded)(exchange.ct, exchange.sent, &key.expanded_public, exchange.rng,
                                NULL);
}

static int expand_secret(void) {
    return KEM(expand_secret)(&key.expanded_secret, exchange.sk);
}

static int decaps_expanded(void) {
    return KEM(decaps_expanded)(exchange.received, exchange.ct, &key.expanded_secret);
}
#endif

#ifdef SABER_MASKED
static int masked_import(void) {
    return KEM(masked_import)(&key.masked, exchange.sk, exchange.masks, NULL);
}

static int masked_decaps(void) {
    return KEM(masked_decaps)(exchange.received, exchange.ct, &key.masked, exchange.masks, NULL);
}
#endif

const call calls[] = {
    {"keypair", keypair, false},
    {"encaps", encaps, false},
    {"decaps", decaps, true},
#ifdef SABER_MASKED
    {"masked_import", masked_import, false},
    {"masked_decaps", masked_decaps, true},
#endif
#ifndef HARNESS_SMALL_RAM
    {"expand_public", expand_public, false},
    {"encaps_expanded", encaps_expanded, false},
    {"expand_secret", expand_secret, false},
    {"decaps_expanded", decaps_expanded, true},
#endif
};

const size_t call_count = sizeof calls / sizeof calls[0];

void call_require(const call *made, int status) {
    if (status == SABER_ERR_RNG) {
        report_error(made->name, "returns SABER_ERR_RNG: the random generator fails");
    }
    if (status != SABER_OK) {
        report_error(made->name, "refuses a good key");
    }
}

bool secrets_agree(void) {
    uint8_t difference = 0;
    for (size_t i = 0; i < SS_BYTES; i++) {
        difference |= exchange.sent[i] ^ exchange.received[i];
    }
    return difference == 0;
}

int call_run(const call *next) {
    return next->run();
}

void calls_make(size_t first, size_t end, int (*wrapper)(const call *next)) {
    for (const call *next = calls + first; next < calls + end; next++) {
        memset(exchange.received, 0, SS_BYTES);
        call_require(next, wrapper(next));
        if (next->decapsulates && !secrets_agree()) {
            report_error("KEYS differ after", next->name);
        }
    }
}
