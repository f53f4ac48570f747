// The routines that the compiler calls on a processor with no multiplier. It chooses their names.
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
uint64_t __muldi3(uint64_t left, uint64_t right) {
    uint64_t product = 0;
    for (; left; left >>= 1, right <<= 1)
        if (left & 1)
            product += right;
    return product;
}

static uint64_t divide(uint64_t dividend, uint64_t divisor, uint64_t *remainder) {
    uint64_t quotient = 0;
    uint32_t places = 1;
    for (; divisor <= dividend >> 1; divisor <<= 1)
        places++;
    for (; places; places--, divisor >>= 1) {
        quotient <<= 1;
        if (dividend >= divisor) {
            dividend -= divisor;
            quotient |= 1;
        }
    }
    *remainder = dividend;
    return quotient;
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
    uint64_t remainder = 0;
    return divide(dividend, divisor, &remainder);
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor) {
    uint64_t remainder = 0;
    divide(dividend, divisor, &remainder);
    return remainder;
}

uint32_t __mulsi3(uint32_t left, uint32_t right) {
    return (uint32_t)__muldi3(left, right);
}

uint32_t __udivsi3(uint32_t dividend, uint32_t divisor) {
    return (uint32_t)__udivdi3(dividend, divisor);
}

uint32_t __umodsi3(uint32_t dividend, uint32_t divisor) {
    return (uint32_t)__umoddi3(dividend, divisor);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
