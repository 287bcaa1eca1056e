/* Ordinary C that a compiler turns into variable-time code, and one function that it does not. */
#include <stdint.h>

uint64_t probe_wide_product(uint32_t a, uint32_t b);
int64_t probe_wide_sum(int64_t sum, int32_t a, int32_t b);
uint32_t probe_quotient(uint32_t a, uint32_t b);
int32_t probe_remainder(int32_t a, int32_t b);
uint64_t probe_wide_quotient(uint64_t a, uint64_t b);
uint32_t probe_constant_divisor(uint32_t a);
uint32_t probe_harmless(uint32_t a, uint32_t b);

uint64_t probe_wide_product(uint32_t a, uint32_t b) {
    return (uint64_t)a * b;
}

int64_t probe_wide_sum(int64_t sum, int32_t a, int32_t b) {
    return sum + (int64_t)a * b;
}

uint32_t probe_quotient(uint32_t a, uint32_t b) {
    return a / b;
}

int32_t probe_remainder(int32_t a, int32_t b) {
    return a % b;
}

uint64_t probe_wide_quotient(uint64_t a, uint64_t b) {
    return a / b;
}

uint32_t probe_constant_divisor(uint32_t a) {
    return a / 3329;
}

uint32_t probe_harmless(uint32_t a, uint32_t b) {
    return a * b + a / 8;
}
