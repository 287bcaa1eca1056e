/* What mlkem_kernels.h needs to know of `m4fspeed`. */
#ifndef MLKEM_VARIANT_H
#define MLKEM_VARIANT_H

#define MLKEM_KERNEL_STACK_BYTES 40
#define MLKEM_PRODUCT_FACTOR 1

#endif
