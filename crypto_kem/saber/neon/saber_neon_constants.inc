/* Written by crypto_kem/saber/neon/tables.py. Do not edit. */

    .equ Q, 40960001                    // R^4 + 1, a prime, where R = 80
    .equ Q_INV, 40959999                // -1/Q modulo 2^32
    .equ NTT13_BOUND, 165359770         // about 4.04 Q
    .equ NTT10_BOUND, 355917210         // about 8.69 Q
    .equ NTT_SMALL_BOUND, 87097678      // about 2.13 Q
    .equ SUM_BOUND, 135962370           // about 3.32 Q
