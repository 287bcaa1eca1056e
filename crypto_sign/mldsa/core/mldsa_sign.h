/* What the signing calls ask for. Each function holds a workspace, and sets the mark (wipe.h). */
#ifndef MLDSA_SIGN_H
#define MLDSA_SIGN_H

#include "call.h"
#include "mldsa_message.h"

#define mldsa_sign_with_bytes MLDSA_NAME(sign_with_bytes)
#define mldsa_sign_with_object MLDSA_NAME(sign_with_object)

typedef struct {
    mldsa_message message;
    const void *key;
    saber_random random;
    saber_mark mark;
} sign_request;

typedef int mldsa_signer(uint8_t *sig, sign_request *request);

/* The key is the standard's, or an expanded one. */
mldsa_signer mldsa_sign_with_bytes, mldsa_sign_with_object;

#endif
