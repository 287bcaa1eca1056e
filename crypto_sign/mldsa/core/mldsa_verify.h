/* What the verifying calls ask for. Each verifier holds a workspace, and sets the mark (wipe.h). */
#ifndef MLDSA_VERIFY_H
#define MLDSA_VERIFY_H

#include "call.h"
#include "mldsa_message.h"

#define mldsa_verify_with_bytes MLDSA_NAME(verify_with_bytes)
#define mldsa_verify_with_object MLDSA_NAME(verify_with_object)
#define mldsa_accept_request MLDSA_NAME(accept_request)
#define mldsa_refusal MLDSA_NAME(refusal)

typedef struct {
    const uint8_t *sig;
    size_t siglen;
    mldsa_message message;
    const void *key;
    enum { NO_BLANK_KEY, ANY_KEY } rule;
    saber_mark mark;
} verify_request;

typedef int mldsa_verifier(verify_request *request);

/* The key is the standard's, or an expanded one. */
mldsa_verifier mldsa_verify_with_bytes, mldsa_verify_with_object;

#ifdef MLDSA_WITHOUT_SUMS
#define mldsa_verify_in_small_room mldsa_verify_with_bytes
#else
#define mldsa_verify_in_small_room MLDSA_NAME(verify_in_small_room)
mldsa_verifier mldsa_verify_in_small_room;
#endif

/* Whether no pointer is null, and mldsa_accept_message agrees. */
int mldsa_accept_request(uint8_t mu[MLDSA_HASH_BYTES], const verify_request *request);

/* The status of a refusal. It reads the key again, but only to name the cause. */
int mldsa_refusal(const verify_request *request);

#endif
