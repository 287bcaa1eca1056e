/* What tests/library/test_keccak.py needs beside the sponge. */
#include "sponge.h"

size_t probe_stack_bound(void);
size_t probe_stack_bound(void) {
    return SABER_SPONGE_STACK_BYTES + SABER_SPONGE_SHARED_BYTES;
}

size_t probe_sponge_bytes(void);
size_t probe_sponge_bytes(void) {
    return sizeof(saber_sponge);
}

#if defined(SABER_KECCAK_AARCH64) || defined(SABER_KECCAK_HELIUM)
#include "streams.h"

size_t probe_streams_stack_bound(void);
size_t probe_streams_stack_bound(void) {
    return SABER_STREAMS_STACK_BYTES;
}

size_t probe_pointer_bytes(void);
size_t probe_pointer_bytes(void) {
    return sizeof(void *);
}

size_t probe_stream_bytes(void);
size_t probe_stream_bytes(void) {
    return sizeof(saber_stream);
}
#endif

#ifdef PROFILE_HASHING
/* A clock that ticks once in each permutation. Link with --wrap=saber_keccak_permute. */
unsigned long long hash_cycles;
static uint64_t ticks = 0xfffffffe;

uint64_t hal_get_time(void);
uint64_t hal_get_time(void) {
    return ticks;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
void __real_saber_keccak_permute(void *state);
void __wrap_saber_keccak_permute(void *state);
void __wrap_saber_keccak_permute(void *state) {
    ticks++;
    __real_saber_keccak_permute(state);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

size_t probe_hash_cycles(void);
size_t probe_hash_cycles(void) {
    return (size_t)hash_cycles;
}
#endif
