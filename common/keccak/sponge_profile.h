/* With PROFILE_HASHING, a sponge adds the time that it takes to pqm4's hash_cycles. */
#ifndef SABER_SPONGE_PROFILE_H
#define SABER_SPONGE_PROFILE_H

#include <stdint.h>

#ifdef PROFILE_HASHING
extern unsigned long long hash_cycles;
uint64_t hal_get_time(void);
#define PROFILE_START() (hash_cycles -= hal_get_time())
#define PROFILE_STOP() (hash_cycles += hal_get_time())
#else
#define PROFILE_START() ((void)0)
#define PROFILE_STOP() ((void)0)
#endif

#endif
