/* The default arith_inner_product, over whichever arith_mac is in scope. */
#ifndef SABER_INNER_PRODUCT_H
#define SABER_INNER_PRODUCT_H

/* The inner product of the source's next l polynomials with l secrets. */
SABER_INLINE void arith_inner_product(arith_acc *acc, saber_source *source,
                                      const arith_secret secrets[SABER_RANK], arith_work *work) {
    for (size_t j = 0; j < SABER_RANK; j++) {
        arith_mac(acc, j == 0, source, &secrets[j], work);
    }
}

#endif
