/* Runs the streams that a test describes on standard input, and writes what they give.
 *
 * A job is `needed` and `count`, and for each stream a description and its message. The answer is
 * how often one, two and three states were permuted until the needed streams were done; their
 * first requests; and then both requests of every stream. Numbers have 32 bits. */
#include <stdio.h>
#include <stdlib.h>

#include "streams.h"

enum { MOST = 40 };

typedef struct {
    uint32_t kind, head_size, size, number_size, number, first, second, offset;
} description;

static uint32_t permuted[3];

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
#define COUNT(name, states, parameters, arguments)                                                 \
    void __real_saber_keccak_##name parameters;                                                    \
    void __wrap_saber_keccak_##name parameters;                                                    \
    void __wrap_saber_keccak_##name parameters {                                                   \
        permuted[(states)-1]++;                                                                    \
        __real_saber_keccak_##name arguments;                                                      \
    }
COUNT(permute, 1, (void *a), (a))
COUNT(permute_two, 2, (void *a, void *b), (a, b))
COUNT(permute_three, 3, (void *a, void *b, void *c), (a, b, c))
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void take(void *out, size_t size) {
    if (fread(out, 1, size, stdin) != size) {
        abort();
    }
}

static void give(const void *in, size_t size) {
    if (fwrite(in, 1, size, stdout) != size) {
        abort();
    }
}

int main(void) {
    static saber_stream streams[MOST];
    static uint8_t messages[MOST][4096], outputs[MOST][4096];
    saber_stream *list[MOST];
    description all[MOST];
    uint32_t job[2];

    while (fread(job, sizeof job, 1, stdin) == 1) {
        const size_t needed = job[0], count = job[1];
        if (needed > count || count > MOST) {
            abort();
        }
        for (size_t i = 0; i < count; i++) {
            description *one = &all[i];
            take(one, sizeof *one);
            uint8_t *message = messages[i] + one->offset;
            take(message, (size_t)one->head_size + one->size);
            list[i] = &streams[i];
            if (one->number_size != 0) {
                saber_stream_start_numbered(list[i], one->kind, message, one->head_size,
                                            one->number, one->number_size);
            } else {
                saber_stream_start(list[i], one->kind, message, one->head_size,
                                   message + one->head_size, one->size);
            }
            for (size_t at = 0; at < sizeof outputs[i]; at++) {
                outputs[i][at] = 0;
            }
            saber_stream_request(list[i], outputs[i] + one->offset, one->first);
        }
        permuted[0] = permuted[1] = permuted[2] = 0;
        saber_streams_run(list, needed, count);
        give(permuted, sizeof permuted);
        for (size_t i = 0; i < needed; i++) {
            give(outputs[i] + all[i].offset, all[i].first);
        }
        saber_streams_run(list, count, count);
        for (size_t i = 0; i < count; i++) {
            saber_stream_request(list[i], outputs[i] + all[i].offset + all[i].first, all[i].second);
        }
        saber_streams_run(list, count, count);
        for (size_t i = 0; i < count; i++) { /* with a lane that must still be zero */
            give(outputs[i] + all[i].offset, (size_t)all[i].first + all[i].second + 8);
        }
    }
    return 0;
}
