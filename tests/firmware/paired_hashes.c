/* Stands in for a scheme: one call that hashes secrets two at a time and then singly, fails if the
 * two ways differ, and wipes. */
#include "rig.h"
#include "streams.h"
#include "wipe.h"

enum { INPUT_BYTES = 1001, OUTPUT_BYTES = 200 };

SABER_NOINLINE static int work(uint8_t out[2][OUTPUT_BYTES], uint32_t *seed, saber_mark *mark) {
    uint8_t secret[INPUT_BYTES], again[OUTPUT_BYTES];
    saber_stream streams[2];
    saber_stream *const both[2] = {&streams[0], &streams[1]};
    saber_sponge sponge;
    int agree = 1;

    *mark = saber_mark_below(secret, SABER_STREAMS_STACK_BYTES);
    (void)rig_rng(seed, secret, sizeof secret);
    for (size_t n = 0; n < 2; n++) {
        saber_stream_start(both[n], SPONGE_SHAKE128, NULL, 0, secret + n, sizeof secret - n);
        saber_stream_request(both[n], out[n], OUTPUT_BYTES);
    }
    saber_streams_run(both, 2, 2);
    for (size_t n = 0; n < 2; n++) {
        saber_sponge_start(&sponge, SPONGE_SHAKE128, secret + n, sizeof secret - n);
        saber_sponge_squeeze(&sponge, again, sizeof again);
        agree &= rig_equal(again, out[n], sizeof again);
    }
    return !agree;
}

static int paired_hashes(uint8_t out[2][OUTPUT_BYTES], uint32_t *seed) {
    saber_mark mark;
    const int status = work(out, seed, &mark);
    return saber_wipe_stack(status, mark);
}

uint32_t rig_every_call(uint32_t seed) {
    uint8_t out[2][OUTPUT_BYTES];

    RIG_CALL("plain", RIG_STEADY, paired_hashes, W(out), W(&seed));
    return rig_fold(0, out, sizeof out);
}
