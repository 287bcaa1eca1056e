/* The shared adder, for 17 planes. */
#define MASKED_PLANES 17
#define saber_masked_to_boolean mlkem_masked_to_boolean
#include "masked_to_boolean.S"
