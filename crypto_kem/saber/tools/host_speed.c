/* Prints the median nanoseconds of Saber's three operations, for host_speed.py. */
#define _POSIX_C_SOURCE 200809L
#include <saber.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define RUNS 501
#define OPERATIONS 3

static long long now(void) {
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static int compare(const void *a, const void *b) {
    const long long x = *(const long long *)a, y = *(const long long *)b;
    return (x > y) - (x < y);
}

int main(void) {
    static uint8_t pk[SABER_PUBLICKEYBYTES], sk[SABER_SECRETKEYBYTES], ct[SABER_CIPHERTEXTBYTES];
    static uint8_t coins[SABER_KEYPAIRCOINBYTES], sent[SABER_BYTES], received[SABER_BYTES];
    static long long times[OPERATIONS][RUNS];

    for (size_t run = 0; run < RUNS; run++) {
        coins[run % sizeof coins]++;
        const long long start = now();
        int failed = saber_keypair_derand(pk, sk, coins);
        const long long generated = now();
        failed |= saber_encaps_derand(ct, sent, pk, coins);
        const long long encapsulated = now();
        failed |= saber_decaps(received, ct, sk);
        times[2][run] = now() - encapsulated;
        times[1][run] = encapsulated - generated;
        times[0][run] = generated - start;
        for (size_t i = 0; i < SABER_BYTES; i++) {
            failed |= sent[i] ^ received[i];
        }
        if (failed) {
            return EXIT_FAILURE;
        }
    }
    for (size_t operation = 0; operation < OPERATIONS; operation++) {
        qsort(times[operation], RUNS, sizeof times[operation][0], compare);
        printf("%lld\n", times[operation][RUNS / 2]);
    }
    return EXIT_SUCCESS;
}
