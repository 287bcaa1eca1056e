/* What mlkem_kernels.h needs to know of `m3speed`. */
#ifndef MLKEM_VARIANT_H
#define MLKEM_VARIANT_H

#define MLKEM_KERNEL_STACK_BYTES 40
#define MLKEM_PRODUCT_FACTOR 1400 /* -2^-32 */

#endif
