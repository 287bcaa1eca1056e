/* What mlkem_kernels.h needs to know of `m0`. */
#ifndef MLKEM_VARIANT_H
#define MLKEM_VARIANT_H

#define MLKEM_KERNEL_STACK_BYTES 44
#define MLKEM_PRODUCT_FACTOR 1400 /* -2^-32 */

#endif
