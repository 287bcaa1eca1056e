/* The buffers of a KEM's calls. */
#ifndef HARNESS_EXCHANGE_H
#define HARNESS_EXCHANGE_H

#include "calls.h"
#include "set.h"

#define PK_BYTES SET_SIZE(PUBLICKEYBYTES)
#define SK_BYTES SET_SIZE(SECRETKEYBYTES)
#define CT_BYTES SET_SIZE(CIPHERTEXTBYTES)
#define SS_BYTES SET_SIZE(BYTES)

typedef struct {
    uint8_t pk[PK_BYTES];
    uint8_t sk[SK_BYTES];
    uint8_t ct[CT_BYTES];
    uint8_t sent[SS_BYTES];     /* the shared secret from the last encapsulation */
    uint8_t received[SS_BYTES]; /* and from the last decapsulation */
} exchange_buffers;

extern exchange_buffers exchange;

enum { CALL_KEYPAIR, CALL_ENCAPS, CALL_DECAPS };

/* The `is_right` of every decapsulation. It clears `received`, so that the next must write it. */
bool secrets_agree(void);

/* Damages `sk`, in another way each round, so that decapsulation must refuse it. */
void spoil_secret_key(unsigned round);

#endif
