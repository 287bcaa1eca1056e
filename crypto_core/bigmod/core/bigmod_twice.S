/* Verifying twice on Cortex-M. bigmod_verify.c has it for other processors. */
#include "bigmod_params.h"
#include "target.h"

#if SABER_CORTEX_M && defined(BIGMOD_HALF_NAME)
#include "twice.inc"
verify_twice BIGMOD_NAME(rsa_verify_sha256_twice), BIGMOD_NAME(rsa_verify_sha256), 1
#else
#include "stack_note.inc"
#endif
