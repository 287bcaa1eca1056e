/* masked_expand_public: the core's loop, compiled for the multiplier of shares. */
#define SABER_IN_SHARES
#include "saber_indcpa_expand_public.c" /* NOLINT(bugprone-suspicious-include) */
