/* The Fujisaki-Okamoto transform and the input checks (FIPS 203, sections 6 and 7). Each function
 * does all the work of a public call, in a frame that the wipe at that call's exit takes in. */
#ifndef MLKEM_FO_H
#define MLKEM_FO_H

#include "mlkem.h"
#include "mlkem_params.h"
#include "wipe.h"

#define fo_keypair MLKEM_NAME(fo_keypair)
#define fo_encaps MLKEM_NAME(fo_encaps)
#define fo_decaps MLKEM_NAME(fo_decaps)
#define fo_check_public_key MLKEM_NAME(fo_check_public_key)
#define fo_check_secret_key MLKEM_NAME(fo_check_secret_key)

/* The caller's generator and its context; or no generator, and coins unless those are null too. */
typedef struct {
    mlkem_rng *rng;
    union {
        void *context;
        const uint8_t *coins;
        saber_mark mark; /* the result, which replaces either */
    } with;
} fo_call;

int fo_keypair(uint8_t *pk, uint8_t *sk, fo_call *call);
int fo_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, fo_call *call);
int fo_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, saber_mark *mark);

int fo_check_public_key(const uint8_t *pk);
int fo_check_secret_key(const uint8_t *sk, saber_mark *mark);

#endif
