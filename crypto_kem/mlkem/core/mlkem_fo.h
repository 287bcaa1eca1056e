/* The Fujisaki-Okamoto transform (FIPS 203, sections 6 and 7). Each function does all the work of a
 * public call, in a frame that the wipe at that call's exit takes in. */
#ifndef MLKEM_FO_H
#define MLKEM_FO_H

#include "mlkem.h"
#include "mlkem_expanded.h"

#define fo_keypair MLKEM_NAME(fo_keypair)
#define fo_encaps MLKEM_NAME(fo_encaps)
#define fo_decaps MLKEM_NAME(fo_decaps)
#define fo_encaps_expanded MLKEM_NAME(fo_encaps_expanded)
#define fo_decaps_expanded MLKEM_NAME(fo_decaps_expanded)

/* Two arguments in one, as a fifth would cost stack. */
typedef struct {
    saber_random source;
    saber_mark mark;
} fo_call;

int fo_keypair(uint8_t *pk, uint8_t *sk, fo_call *call);
int fo_encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, fo_call *call);
int fo_decaps(uint8_t *ss, const uint8_t *ct, const uint8_t *sk, saber_mark *mark);

int fo_encaps_expanded(uint8_t *ct, uint8_t *ss, const expanded_public *key, fo_call *call);
int fo_decaps_expanded(uint8_t *ss, const uint8_t *ct, const expanded_secret *key,
                       saber_mark *mark);

#endif
