#include "call.h"

/* The roles of the other buffers that this one overlaps. */
SABER_INLINE unsigned neighbours(const saber_buffer *one, const saber_buffer *other,
                                 const saber_buffer *end) {
    unsigned roles = 0;
    SABER_ROLLED
    for (; other != end; other++) {
        const uintptr_t ahead = (uintptr_t)one->start - (uintptr_t)other->start;
        if ((ahead < other->size || 0 - ahead < one->size) && other != one && other->size &&
            other->start) {
            roles |= other->role;
        }
    }
    return roles;
}

/* The first fault starts the walk again, which then zeroes the outputs. */
int saber_check_buffer_list(const saber_buffer *buffers, size_t count) {
    const saber_buffer *const end = buffers + count;
    int status = CALL_OK;

    for (const saber_buffer *next = buffers; next != end;) {
        const saber_buffer *const one = next++;
        if (one->size == 0) {
            continue;
        }
        /* A null pointer counts as a clash that no role allows. */
        const unsigned roles = one->start ? neighbours(one, buffers, end) : BUFFER_UPDATED;
        if (status != CALL_OK) {
            if (one->role == BUFFER_OUT && roles <= BUFFER_OUT) {
                saber_wipe((void *)one->start, one->size);
            }
        } else if (roles & BUFFER_UPDATED ||
                   (roles & BUFFER_OUT && one->role != BUFFER_REPLACEABLE)) {
            status = CALL_ERR_INPUT;
            next = buffers;
        }
    }
    return status;
}

SABER_NOINLINE uint32_t saber_blank_stretches(const uint8_t *bytes, size_t size, saber_fill fill) {
    uint32_t count = 0;

    for (const uint8_t *end = bytes + size; bytes != end; bytes += SABER_STRETCH_BYTES) {
        const uint32_t first = load32(bytes);
        uint32_t others = (first ^ value_barrier(0U - (first & 1))) & (uint32_t)fill;
        for (size_t at = 4; at < SABER_STRETCH_BYTES; at += 4) {
            others |= load32(bytes + at) ^ first;
        }
        count += value_barrier(~others & (others - 1)) >> 31;
    }
    return count;
}

int saber_public_key_is_blank(const uint8_t *polynomials, size_t size, const uint8_t *seed) {
    for (const uint8_t *at = polynomials; at != polynomials + size; at += SABER_STRETCH_BYTES) {
        /* Two words clear nearly every stretch of a real key. */
        if (load32(at) == load32(at + 4) &&
            saber_blank_stretches(at, SABER_STRETCH_BYTES, FILL_ANY)) {
            return 1;
        }
    }
    return saber_blank_stretches(seed, 32, FILL_ERASED) != 0;
}

int saber_draw(saber_random *source, void *out, size_t size) {
    if (source->generator) {
        const size_t edge = size < SABER_STRETCH_BYTES ? 0 : SABER_STRETCH_BYTES;
        uint8_t *const last = (uint8_t *)out + size - edge;

        saber_wipe(out, edge);
        saber_wipe(last, edge);
        if (source->generator(source->context, out, size) == 0 &&
            !declassify_nonzero(saber_blank_stretches(out, edge, FILL_ANY) |
                                saber_blank_stretches(last, edge, FILL_ANY))) {
            return 1;
        }
        source->generator = NULL;
        source->context = NULL;
    } else if (source->context) {
        saber_copy(out, source->context, size);
        source->context = (uint8_t *)source->context + size;
        return 1;
    }
    return 0;
}

uint32_t saber_fingerprint(const void *content, size_t size) {
    uint32_t sum = 0;

    for (const uint8_t *at = content, *end = at + size; at != end; at += 4) {
        sum = ((sum << 15 | sum >> 17) ^ load32(at)) * 0x9e3779b1U;
    }
    return sum;
}
