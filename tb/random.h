// SplitMix64: small, fast, and the same on every machine, so that a seed repeats a run anywhere.
#ifndef GFB_TB_RANDOM_H
#define GFB_TB_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

static inline uint64_t low_bits(uint32_t count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static inline uint64_t random_bits(struct random *random, uint32_t count) {
    uint64_t value = random->state += 0x9E3779B97F4A7C15U;
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return (value ^ value >> 31) & low_bits(count);
}

static inline uint32_t random_below(struct random *random, uint32_t limit) {
    return (uint32_t)(random_bits(random, 32) * limit >> 32);
}

static inline bool random_chance(struct random *random, uint32_t per_mille) {
    return per_mille && random_below(random, 1000) < per_mille;
}

// A value of up to `bits` bits whose length is uniform, so that small ones are common.
static inline uint32_t random_magnitude(struct random *random, uint32_t bits) {
    return (uint32_t)random_bits(random, random_below(random, bits + 1));
}

#define RANDOM_PICK(random, ...)                                                                   \
    ((const uint32_t[]){__VA_ARGS__}[random_below(                                                 \
        random, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))])

#endif
