/* The Fujisaki-Okamoto transform, for packed and expanded keys alike. Each function does all the
 * work of a public call, in a frame that the wipe at that call's exit takes in.
 *
 * Here and throughout, names such as Saber.KEM.KeyGen are the algorithms of the specification,
 * "SABER: Mod-LWR based KEM (Round 3 Submission)". */
#ifndef SABER_FO_H
#define SABER_FO_H

#include "call.h"
#include "saber.h"
#include "saber_indcpa.h"
#include "sponge.h"

#define fo_check_encaps_buffers SABER_NAME(fo_check_encaps_buffers)
#define fo_check_decaps_buffers SABER_NAME(fo_check_decaps_buffers)
#define fo_keypair SABER_NAME(fo_keypair)
#define fo_encaps SABER_NAME(fo_encaps)
#define fo_decaps SABER_NAME(fo_decaps)

/* The mark of a function that holds `local` and calls nothing deeper than a hash. */
#define FO_MARK(local) saber_mark_below(local, sizeof(saber_sponge) + SABER_SPONGE_STACK_BYTES + 64)

/* Where the parts of a key lie. The polynomials are either packed or expanded; the other pointer
 * of each pair is null. */
typedef struct {
    const uint8_t *pk;
    const indcpa_public *public_polys;
    const uint8_t *pk_hash; /* null if it is still to be computed */
} fo_public_key;

typedef struct {
    fo_public_key public_key;
    const uint8_t *sk;
    const indcpa_secret *secret_polys;
    const uint8_t *z;
} fo_secret_key;

/* SABER_OK or SABER_ERR_INPUT, for a key that is packed or expanded. */
int fo_check_encaps_buffers(uint8_t *ct, uint8_t *ss, const void *key, size_t key_size);
int fo_check_decaps_buffers(uint8_t *ss, const uint8_t *ct, const void *key, size_t key_size);

int fo_keypair(uint8_t *pk, uint8_t *sk, saber_random *source, saber_mark *mark);
int fo_encaps(uint8_t *ct, uint8_t *ss, const fo_public_key *key, saber_random *source,
              saber_mark *mark);
int fo_decaps(uint8_t *ss, const uint8_t *ct, const fo_secret_key *key, saber_mark *mark);

#endif
