/* XXH64, as its specification defines it. */
#include "rules/format.h"

#define PRIME_1 UINT64_C(0x9E3779B185EBCA87)
#define PRIME_2 UINT64_C(0xC2B2AE3D27D4EB4F)
#define PRIME_3 UINT64_C(0x165667B19E3779F9)
#define PRIME_4 UINT64_C(0x85EBCA77C2B2AE63)
#define PRIME_5 UINT64_C(0x27D4EB2F165667C5)

static uint64_t rotate64(uint64_t value, unsigned bits)
{
    return value << bits | value >> (64 - bits);
}

static uint64_t absorb(uint64_t lane, uint64_t input)
{
    return rotate64(lane + input * PRIME_2, 31) * PRIME_1;
}

static uint64_t merge_lane(uint64_t hash, uint64_t lane)
{
    return (hash ^ absorb(0, lane)) * PRIME_1 + PRIME_4;
}

static uint64_t hash_stripes(const unsigned char *at, size_t stripes, uint64_t seed)
{
    uint64_t a = seed + PRIME_1 + PRIME_2;
    uint64_t b = seed + PRIME_2;
    uint64_t c = seed;
    uint64_t d = seed - PRIME_1;
    for (; stripes > 0; stripes--, at += 32) {
        a = absorb(a, cvb_read64(at));
        b = absorb(b, cvb_read64(at + 8));
        c = absorb(c, cvb_read64(at + 16));
        d = absorb(d, cvb_read64(at + 24));
    }
    uint64_t hash = rotate64(a, 1) + rotate64(b, 7) + rotate64(c, 12) + rotate64(d, 18);
    return merge_lane(merge_lane(merge_lane(merge_lane(hash, a), b), c), d);
}

uint64_t cvc_format_xxh64(const unsigned char *bytes, size_t size, uint64_t seed)
{
    uint64_t hash = (size >= 32 ? hash_stripes(bytes, size / 32, seed) : seed + PRIME_5) + size;
    size_t at = size - size % 32;
    for (; size - at >= 8; at += 8)
        hash = rotate64(hash ^ absorb(0, cvb_read64(bytes + at)), 27) * PRIME_1 + PRIME_4;
    if (size - at >= 4) {
        hash = rotate64(hash ^ cvb_read32(bytes + at) * PRIME_1, 23) * PRIME_2 + PRIME_3;
        at += 4;
    }
    for (; at < size; at++)
        hash = rotate64(hash ^ bytes[at] * PRIME_5, 11) * PRIME_1;

    hash = (hash ^ hash >> 33) * PRIME_2;
    hash = (hash ^ hash >> 29) * PRIME_3;
    return hash ^ hash >> 32;
}

uint64_t cvc_format_checksum(const unsigned char *bytes, size_t size)
{
    uint64_t before = cvc_format_xxh64(bytes, CVB_AT_CHECKSUM, 0);
    return cvc_format_xxh64(bytes + CVB_AT_SECTION_COUNT, size - CVB_AT_SECTION_COUNT, before);
}
