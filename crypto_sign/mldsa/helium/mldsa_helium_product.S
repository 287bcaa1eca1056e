/* Products of transforms, times 2^-32. Helium has no sums of 64 bits by lanes, so each term of a
 * row is reduced. */
#include "mldsa_helium_constants.inc"
#include "helium_ntt32_product.inc"

terms   .req r12

.macro sum_of name, count
function \name
    mov terms, #\count
    b.w mldsa_helium_sum_of_products
end_function \name
.endm

@ void mldsa_multiply(int32_t out[256], const int32_t a[256], const int32_t b[256])
@ in: |a|, |b| <= NTT_BOUND    out: |out| <= PRODUCT_BOUND    secret: all    stack: 76 bytes
sum_of mldsa_multiply, 1

@ void mldsa_dotN(int32_t out[256], const int32_t a[N][256], const int32_t b[N][256])
@ in: |a|, |b| <= NTT_BOUND    out: |out| <= N PRODUCT_BOUND    secret: all    stack: 76 bytes
.irp count, 4, 5, 6, 7, 8
sum_of mldsa_dot\count, \count
.endr

@ Where those go on, with `terms` set.
function mldsa_helium_sum_of_products
    start_products
    products adds=0
    b.w 2f
1:  sub sums, #1024
    add left2, left, #1024
    add right2, right, #1024
    products adds=2
    mov left, left2
    mov right, right2
2:  subs terms, #2
    bgt.w 1b
    bmi.w 3f
    sub sums, #1024
    products adds=1
3:  end_products
end_function mldsa_helium_sum_of_products
