/* What mlkem_kernels.h needs to know of `ref`. */
#ifndef MLKEM_VARIANT_H
#define MLKEM_VARIANT_H

#define MLKEM_KERNEL_STACK_BYTES 256
#define MLKEM_PRODUCT_FACTOR 169 /* 2^-16 */

#endif
