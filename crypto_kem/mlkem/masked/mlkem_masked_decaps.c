/* What the calls of masked decapsulation need to know of ML-KEM. */
#include "mlkem_masked_cache.h"
#include "mlkem_masked_pke.h"

typedef masked_seed masked_result;

#include "masked_decaps_calls.h"

SABER_INLINE const masked_seed *open_result(masked_result *result, const masked_key *key) {
    (void)key;
    return result;
}

SABER_INLINE void decapsulate_in_shares(request *call, masked_result *result) {
    const uint8_t *const transpose = call->cache ? call->cache->transpose : NULL;
    const saber_mark mark = masked_decapsulate(result, &call->sink, call->key, transpose);

    call->mark = saber_deeper(call->mark, mark);
}
