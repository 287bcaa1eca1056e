/* SHA-3 and SHAKE (FIPS 202), on the Keccak that the library holds anyway.
 *
 * Every call keeps the conventions of docs/use/conventions.md. It runs in constant time, uses no
 * heap and no static memory, and leaves no secret on the stack or in registers. Buffers may lie at
 * any address. A pointer may be null if its size is 0. The status is 0 or SABER_HASH_ERR_STATE. */
#ifndef SABER_SHA3_H
#define SABER_SHA3_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A pointer is null or a buffer overlaps the object; or the object is not started, is wiped, cut or
 * finished, or does not take this call or this size. */
#define SABER_HASH_ERR_STATE (-5)
#define SABER_HASH_ERR_SELF_TEST (-3)

#if defined(__GNUC__)
#define SABER_HASH_MUST_CHECK __attribute__((warn_unused_result))
#define SABER_HASH_OBJECT __attribute__((aligned(8), may_alias))
#else
#define SABER_HASH_MUST_CHECK
#define SABER_HASH_OBJECT
#endif

/* In one call. The output may overlap the input. Only a null pointer makes these fail. */
int saber_sha3_224(uint8_t out[28], const uint8_t *in, size_t size);
int saber_sha3_256(uint8_t out[32], const uint8_t *in, size_t size);
int saber_sha3_384(uint8_t out[48], const uint8_t *in, size_t size);
int saber_sha3_512(uint8_t out[64], const uint8_t *in, size_t size);
int saber_shake128(uint8_t *out, size_t out_size, const uint8_t *in, size_t size);
int saber_shake256(uint8_t *out, size_t out_size, const uint8_t *in, size_t size);

/* In pieces. The object holds no pointer, so a copy goes on from where the original stood. It is
 * as secret as its input, and no storage format. */
/* clang-format off */
typedef struct SABER_HASH_OBJECT { uint64_t opaque[27]; } saber_hash;
/* clang-format on */

/* Only a null pointer makes these fail. */
int saber_sha3_224_start(saber_hash *hash);
int saber_sha3_256_start(saber_hash *hash);
int saber_sha3_384_start(saber_hash *hash);
int saber_sha3_512_start(saber_hash *hash);
int saber_shake128_start(saber_hash *hash);
int saber_shake256_start(saber_hash *hash);

/* Takes the next piece. If this call or the next two fail, the object and the output are zeroed. */
SABER_HASH_MUST_CHECK int saber_hash_absorb(saber_hash *hash, const uint8_t *in, size_t size);
/* SHAKE only: ends the input, and gives the next bytes of the stream. */
SABER_HASH_MUST_CHECK int saber_hash_squeeze(saber_hash *hash, uint8_t *out, size_t size);
/* Gives the whole digest, or the last bytes that you want of a stream, and wipes the object. */
SABER_HASH_MUST_CHECK int saber_hash_finish(saber_hash *hash, uint8_t *out, size_t size);

/* For a hash that is given up. */
void saber_hash_wipe(saber_hash *hash);

/* Holds all six functions against a known answer, for a check at boot: 0, or
 * SABER_HASH_ERR_SELF_TEST. It takes 448 bytes of stack more than a hash does. */
SABER_HASH_MUST_CHECK int saber_sha3_self_test(void);

#ifdef __cplusplus
}
#endif

#endif
