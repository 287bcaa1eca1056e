#include "hash_chain.h"

int hash_chain(uint8_t *digest, uint32_t *size, const uint8_t *seed, size_t seed_size,
               const hash_chain_shape *shape, const saber_hash *started) {
    const uint8_t *message = seed;
    size_t message_size = seed_size;
    uint32_t next_size = shape->first_size;
    for (uint32_t step = 0; step < shape->steps; step++) {
        saber_hash hash = *started;
        *size = next_size;
        int status = saber_hash_absorb(&hash, message, message_size);
        if (status != 0 || (status = saber_hash_finish(&hash, digest, *size)) != 0) {
            return status;
        }
        const uint32_t tail = (uint32_t)digest[*size - 2] << 8 | digest[*size - 1];
        next_size = shape->least_size + tail % shape->size_range;
        message = digest;
        message_size = shape->message_size;
        for (size_t i = *size; i < message_size; i++) {
            digest[i] = 0;
        }
    }
    return 0;
}
