/* The shared test for zero, for 17 planes. */
#define MASKED_PLANES 17
#define saber_masked_require_zero mlkem_masked_require_zero
#include "masked_require_zero.S"
