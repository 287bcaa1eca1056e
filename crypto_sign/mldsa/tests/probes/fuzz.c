/* The input is a list of changes to a good signature, its public key, message and context, each on
 * the heap at its exact size. The verifier must accept only if none had an effect. The first byte
 * may cut the signature, or send the changes to the secret key and the signer instead. */
#include <stdlib.h>
#include <string.h>

#include "mldsa.h"
#include "mldsa_params.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { SIG, PK, MESSAGE, CTX, SK, PARTS };
static const size_t sizes[PARTS] = {MLDSA_SIG_BYTES, MLDSA_PK_BYTES, 33, 7, MLDSA_SK_BYTES};
static const uint8_t zeros[MLDSA_SIG_BYTES];
static uint8_t *good[PARTS];
static MLDSA_NAME(expanded_public) expanded;

static void require(int holds) {
    if (!holds) {
        abort();
    }
}

static uint8_t *copy_of(const uint8_t *bytes, size_t size, size_t room) {
    uint8_t *const copy = calloc(room, 1);
    require(copy != NULL);
    return memcpy(copy, bytes, size < room ? size : room);
}

static int sign(uint8_t *const *parts) {
    return MLDSA_NAME(sign_derand)(parts[SIG], parts[MESSAGE], sizes[MESSAGE], parts[CTX],
                                   sizes[CTX], parts[SK], zeros);
}

static void start(void) {
    for (size_t part = 0; part < PARTS; part++) {
        good[part] = copy_of(zeros, 0, sizes[part]);
    }
    require(MLDSA_NAME(keypair_derand)(good[PK], good[SK], zeros) == MLDSA_OK);
    require(MLDSA_NAME(expand_public)(&expanded, good[PK]) == MLDSA_OK);
    require(sign(good) == MLDSA_OK);
}

/* Four bytes: where, in three, and what to XOR there. Half of all go to the hint. */
static void change(uint8_t **parts, const uint8_t *data, int signs) {
    const size_t part = signs ? SK : data[0] % 2 ? SIG : data[0] / 2U % SK;
    const size_t span = !signs && data[0] % 2 ? MLDSA_HINT_BYTES : sizes[part];
    parts[part][sizes[part] - 1 - (data[1] + 256U * data[2]) % span] ^= data[3];
}

static void check_verifier(uint8_t *const *parts, size_t siglen) {
    uint8_t *const sig = copy_of(parts[SIG], MLDSA_SIG_BYTES, siglen);
    int same = siglen == MLDSA_SIG_BYTES;
    for (size_t part = 0; part < SK; part++) {
        same &= memcmp(parts[part], good[part], sizes[part]) == 0;
    }
    const int status = MLDSA_NAME(verify)(sig, siglen, parts[MESSAGE], sizes[MESSAGE], parts[CTX],
                                          sizes[CTX], parts[PK]);
    require(same ? status == MLDSA_OK : status == MLDSA_ERR_SIGNATURE || status == MLDSA_ERR_KEY);
    require(status == MLDSA_NAME(verify_small)(sig, siglen, parts[MESSAGE], sizes[MESSAGE],
                                               parts[CTX], sizes[CTX], parts[PK]));
    require(memcmp(parts[PK], good[PK], sizes[PK]) != 0 ||
            status == MLDSA_NAME(verify_expanded)(sig, siglen, parts[MESSAGE], sizes[MESSAGE],
                                                  parts[CTX], sizes[CTX], &expanded));
    free(sig);
}

static void check_signer(uint8_t *const *parts) {
    const int status = sign(parts), whole = MLDSA_NAME(check_secret_key)(parts[SK]) == MLDSA_OK;
    require((memcmp(parts[SIG], zeros, MLDSA_SIG_BYTES) == 0) == (status != MLDSA_OK));
    require(whole == (status == MLDSA_OK));
    require(!whole || MLDSA_NAME(verify)(parts[SIG], MLDSA_SIG_BYTES, parts[MESSAGE],
                                         sizes[MESSAGE], parts[CTX], sizes[CTX], parts[PK]) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const size_t mode = size ? data[0] : 0;
    const int signs = mode % 32 == 31;
    uint8_t *parts[PARTS];

    if (good[SIG] == NULL) {
        start();
    }
    for (size_t part = 0; part < PARTS; part++) {
        parts[part] = copy_of(good[part], sizes[part], sizes[part]);
    }
    for (size_t at = 1; at + 4 <= size; at += 4) {
        change(parts, data + at, signs);
    }
    if (signs) {
        check_signer(parts);
    } else {
        check_verifier(parts, mode % 32 == 30 ? MLDSA_SIG_BYTES + 1 - mode / 32 : MLDSA_SIG_BYTES);
    }
    for (size_t part = 0; part < PARTS; part++) {
        free(parts[part]);
    }
    return 0;
}
