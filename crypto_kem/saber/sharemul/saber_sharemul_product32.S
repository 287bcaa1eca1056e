/* Products of transforms modulo Q. */
#include "saber_sharemul.inc"
#include "ntt32_product.inc"

@ void saber_sharemul_multiply32(int32_t total[count], const int32_t a[count],
@                                const int32_t s[count], size_t first, size_t count)
@ total = a * s / 2^32, on `count` words that start at word `first` of a transform; both are
@ multiples of 32. `total` may be `s`.
@ in: |a|, |s| <= NTT32_BOUND    out: |total| <= PRODUCT32_BOUND    secret: total, s
function saber_sharemul_multiply32
    ntt32_product 0, saber_sharemul_zetas32
    leave_kernel 0
end_function saber_sharemul_multiply32

@ The same, added to `total`.
@ out: |total| grows by at most PRODUCT32_BOUND
function saber_sharemul_multiply_add32
    ntt32_product 1, saber_sharemul_zetas32
    leave_kernel 0
end_function saber_sharemul_multiply_add32
