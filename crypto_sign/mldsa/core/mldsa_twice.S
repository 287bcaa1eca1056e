/* Verifying twice on Cortex-M. mldsa_calls.c has it for other processors. */
#include "mldsa_params.h"
#include "target.h"

#if SABER_CORTEX_M
#include "twice.inc"
verify_twice MLDSA_NAME(verify_twice), MLDSA_NAME(verify), 3
verify_twice MLDSA_NAME(verify_mu_twice), MLDSA_NAME(verify_mu), 0
#else
#include "stack_note.inc"
#endif
