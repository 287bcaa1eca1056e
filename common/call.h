/* The contract that every public call of every scheme keeps: status 0 means a right result that
 * leaks nothing. These are its checks, and no scheme has others of the same purpose.
 *
 * A call makes them in the function that holds its workspace, so that the wipe takes them in. None
 * reaches further than SABER_CALL_STACK_BYTES below that frame. */
#ifndef SABER_CALL_H
#define SABER_CALL_H

#include "declassify.h"
#include "wipe.h"

#define SABER_CALL_STACK_BYTES 96

/* Each public header has these values under its own prefix. */
enum {
    CALL_OK = 0,
    CALL_ERR_RNG = -1,
    CALL_ERR_KEY = -2,
    CALL_ERR_SELF_TEST = -3,
    CALL_ERR_SIGNATURE = -4,
    CALL_ERR_INPUT = -5
};

/* ---- Null pointers and overlap ---- */

typedef enum {
    BUFFER_OUT = 1,        /* written; it may overlap nothing but what is replaceable */
    BUFFER_UPDATED = 2,    /* an object that is read and written; it may overlap nothing */
    BUFFER_IN = 4,         /* read */
    BUFFER_REPLACEABLE = 8 /* read to its end before any output is written */
} saber_buffer_role;

typedef struct {
    const void *start; /* may be null if the size is 0 */
    size_t size;
    saber_buffer_role role;
} saber_buffer;

/* CALL_OK, or CALL_ERR_INPUT for a null pointer or a forbidden overlap. It has then zeroed the
 * outputs, but for those that lie over an input: a refusal loses nothing. */
int saber_check_buffer_list(const saber_buffer *buffers, size_t count);

/* As in SABER_CHECK_BUFFERS({ct, CT_BYTES, BUFFER_OUT}, {pk, PK_BYTES, BUFFER_IN}). The list lives
 * to the end of the enclosing block. In a block of its own, or in an inline function, it shares its
 * stack with the workspace. */
#ifndef __FRAMAC__
#define SABER_CHECK_BUFFERS(...)                                                                   \
    saber_check_buffer_list((const saber_buffer[]){__VA_ARGS__},                                   \
                            sizeof((const saber_buffer[]){__VA_ARGS__}) / sizeof(saber_buffer))
#else /* It cannot take the size of a compound literal. */
#define SABER_CHECK_BUFFERS(...)                                                                   \
    ({                                                                                             \
        const saber_buffer list[] = {__VA_ARGS__};                                                 \
        saber_check_buffer_list(list, sizeof list / sizeof *list);                                 \
    })
#endif

/* ---- Inputs that change in mid-call ---- */

/* Each byte that a verdict rests on is read once. A KEM's ciphertext is too large for that on a
 * Cortex-M: it is decrypted and later compared where it lies. Elsewhere a call copies it first. */
#define SABER_COPIES_CIPHERTEXTS (!SABER_CORTEX_M)

/* ---- Blank memory ---- */

/* A stretch is so many bytes, counted from the start of what is examined. Sizes below are multiples
 * of it. It is blank if it repeats one 32-bit word, as wiped, erased or painted memory does. */
#define SABER_STRETCH_BYTES 16

typedef enum {
    FILL_ANY = 0,    /* for polynomials and draws */
    FILL_ERASED = -1 /* 0x00 and 0xff alone: for seeds, which valid test vectors set to constants */
} saber_fill;

/* The number of blank stretches, in constant time. It is as secret as the bytes. */
uint32_t saber_blank_stretches(const uint8_t *bytes, size_t size, saber_fill fill);

/* Whether any stretch of a lattice scheme's public key is blank: by FILL_ANY in its polynomials,
 * and by FILL_ERASED in its seed of 32 bytes. The bytes must be public. */
int saber_public_key_is_blank(const uint8_t *polynomials, size_t size, const uint8_t *seed);

/* ---- Random bytes ---- */

typedef int saber_generator(void *context, uint8_t *out, size_t size);

/* A generator and its context; or no generator, and the coins that are left. Both are null once a
 * draw has failed, so every later one fails too. */
typedef struct {
    saber_generator *generator;
    void *context;
} saber_random;

SABER_INLINE saber_random saber_from_generator(saber_generator *generator, void *context) {
    const saber_random source = {generator, generator ? context : NULL};
    return source;
}

/* For the _derand calls, which take any bytes. */
SABER_INLINE saber_random saber_from_coins(const uint8_t *coins) {
    const saber_random source = {NULL, (void *)coins};
    return source;
}

/* Returns whether `out` is filled. A generator fails if it says so, or if a draw of a stretch or
 * more starts or ends with a blank one: it is then stuck, or has left part of `out` unwritten. */
int saber_draw(saber_random *source, void *out, size_t size);

SABER_INLINE int saber_draw_failed(const saber_random *source) {
    return !source->generator && !source->context;
}

/* ---- Opaque objects ---- */

/* An object in RAM starts with a tag, which names its kind, set and format, and ends with a word
 * that ties the tag to an identity. The identity tells this content from any other of the kind: it
 * is stored just after the tag, or computed from all the content. So the object is refused if it is
 * blank or foreign, if its making was interrupted, or if it was copied only part way, from either
 * end, over fill or over another. */

/* From 24 bits of the caller's. It is odd and below 2^31, so no fill of 0x00 or 0xff. */
#define SABER_TAG(format) (0x5a000001U ^ ((uint32_t)(format)&0xffffffU) << 1)

/* No store moves across this, as an interrupt handler or a reset would see it. */
SABER_INLINE void saber_keep_order(void) {
#if defined(__GNUC__) && !defined(__FRAMAC__)
    __asm__ volatile("" ::: "memory");
#endif
}

/* Before the first write to the object. */
SABER_INLINE void saber_unseal(uint32_t *head) {
    *head = 0;
    saber_keep_order();
}

/* After the last. */
SABER_INLINE void saber_seal(uint32_t *head, uint32_t *end, uint32_t tag, uint32_t identity) {
    *end = tag ^ identity;
    saber_keep_order();
    *head = tag;
}

/* `end` is read only under the right tag, since an object of another set may be shorter. The
 * identity may be secret: only the verdict becomes public. */
SABER_INLINE int saber_is_sealed(const uint32_t *head, const uint32_t *end, uint32_t tag,
                                 uint32_t identity) {
    return *head == tag && !declassify_nonzero(*end ^ tag ^ identity);
}

/* An identity for content that has no hash at hand, in constant time. It tells accidents apart, and
 * is no defence against forgery. The size is a multiple of 4. */
uint32_t saber_fingerprint(const void *content, size_t size);

/* ---- Self-tests ---- */

/* `failed` is nonzero if any step gave another status than it should. */
SABER_INLINE int saber_self_test_verdict(int failed, const uint8_t *result, const uint8_t *known,
                                         size_t size) {
    return failed || saber_difference(result, known, size) ? CALL_ERR_SELF_TEST : CALL_OK;
}

#endif
