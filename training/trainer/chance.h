// The one seeded generator of a run (splitmix64).
#pragma once
#include <stdint.h>

static uint64_t seed;

static inline uint32_t draw(void) {
    uint64_t z = seed += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return (z ^ z >> 31) >> 32;
}

static inline int below(int n) { return (uint64_t)draw() * n >> 32; }
static inline float between(float low, float high) { return low + (high - low) * (draw() >> 8) / (1 << 24); }
static inline int happens(float chance) { return between(0, 1) < chance; }

// An index, in proportion to weights that need not add up to 1.
static inline int weighted(const float *weights, int n) {
    float total = 0;
    int last = 0;
    for (int i = 0; i < n; i++) total += weights[i];
    float left = between(0, total);
    for (int i = 0; i < n; i++)
        if (weights[i] > 0 && (last = i, left -= weights[i]) < 0) break;
    return last;
}
