/* The calls that make and wipe expanded keys. Each checks and expands the object's own copy of the
 * key, and so reads the caller's once. */
#include "mlkem_expanded.h"

#include "mlkem.h"
#include "mlkem_key_check.h"

SABER_STATIC_ASSERT(public_size, sizeof(expanded_public) == sizeof(MLKEM_NAME(expanded_public)));
SABER_STATIC_ASSERT(secret_size, sizeof(expanded_secret) == sizeof(MLKEM_NAME(expanded_secret)));

/* Algorithm 7, and ByteEncode12 of its result. */
static void put_entry(uint8_t *out, saber_sponge *sponge) {
    uint8_t block[SPONGE_RATE(SPONGE_SHAKE128)];
    uint32_t pending = 0;

    for (size_t kept = 0; kept < MLKEM_N;) {
        saber_sponge_squeeze(sponge, block, sizeof block);
        for (size_t n = 0; n < sizeof block * 2 / 3 && kept < MLKEM_N; n++) {
            const uint32_t value = (uint32_t)value12(block, n);
            if (value >= MLKEM_Q) {
                continue;
            }
            pending = pending >> 12 | value << 12;
            if (++kept % 2 == 0) {
                *out++ = (uint8_t)pending;
                *out++ = (uint8_t)(pending >> 8);
                *out++ = (uint8_t)(pending >> 16);
            }
        }
    }
}

SABER_NOINLINE static void put_transpose(uint8_t *out, const uint8_t *pk) {
    saber_sponge sponge;

    for (uint32_t row = 0; row < MLKEM_RANK; row++) {
        for (uint32_t column = 0; column < MLKEM_RANK; column++, out += MLKEM_POLY_BYTES) {
            saber_sponge_start_numbered(&sponge, SPONGE_SHAKE128, pk + MLKEM_PK_SEED,
                                        row | column << 8, 2);
            put_entry(out, &sponge);
        }
    }
}

int MLKEM_NAME(expand_public)(MLKEM_NAME(expanded_public) * out, const uint8_t *pk) {
    expanded_public *const key = (expanded_public *)out;

    if (SABER_CHECK_BUFFERS({key, sizeof *key, BUFFER_OUT}, {pk, MLKEM_PK_BYTES, BUFFER_IN})) {
        return MLKEM_ERR_INPUT;
    }
    saber_unseal(&key->tag);
    saber_copy(key->pk, pk, MLKEM_PK_BYTES);
    if (public_key_is_bad(key->pk)) {
        saber_wipe(key, sizeof *key);
        return MLKEM_ERR_KEY;
    }
    put_transpose(key->transpose, key->pk);
    saber_sponge_sha3_256(key->pk_hash, key->pk, MLKEM_PK_BYTES);
    key->identity = load32(key->pk_hash);
    key->zero = 0;
    saber_seal(&key->tag, &key->end, EXPANDED_PUBLIC_TAG, key->identity);
    return MLKEM_OK;
}

/* The check reaches deeper than all else here, so its mark serves. */
SABER_NOINLINE static int expand_secret(expanded_secret *key, const uint8_t *sk, saber_mark *mark) {
    saber_unseal(&key->tag);
    saber_copy(key->sk, sk, MLKEM_SK_BYTES);
    if (key_check_secret(key->sk, mark) != MLKEM_OK) {
        saber_wipe(key, sizeof *key);
        return MLKEM_ERR_KEY;
    }
    put_transpose(key->transpose, key->sk + MLKEM_SK_PK);
    key->identity = saber_fingerprint(key->sk + MLKEM_SK_HASH, MLKEM_SK_BYTES - MLKEM_SK_HASH);
    key->zero = 0;
    saber_seal(&key->tag, &key->end, EXPANDED_SECRET_TAG, key->identity);
    return MLKEM_OK;
}

int MLKEM_NAME(expand_secret)(MLKEM_NAME(expanded_secret) * out, const uint8_t *sk) {
    SABER_ENTER();
    if (SABER_CHECK_BUFFERS({out, sizeof *out, BUFFER_OUT}, {sk, MLKEM_SK_BYTES, BUFFER_IN})) {
        return MLKEM_ERR_INPUT;
    }
    saber_mark mark;
    int status = expand_secret((expanded_secret *)out, sk, &mark);
    return saber_wipe_stack(status, mark);
}

void MLKEM_NAME(wipe_expanded_secret)(MLKEM_NAME(expanded_secret) * key) {
    if (key) {
        saber_unseal(&((expanded_secret *)key)->tag);
        saber_wipe(key, sizeof *key);
    }
}
