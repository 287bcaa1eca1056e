/* The shape of a polynomial, for the Helium kernels. */
#include "helium.inc"
#include "bigmod_helium_constants.inc"

    .equ BLOCKS, HELIUM_BLOCKS
    .equ VECTORS, HELIUM_BLOCK_VECTORS
    .equ BLOCK_BYTES, 16 * VECTORS
    .equ POLYNOMIAL_BYTES, BLOCKS * BLOCK_BYTES
