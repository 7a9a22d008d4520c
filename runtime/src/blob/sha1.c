/* SHA-1, as its standard defines it. Nothing here relies on it for security. */
#include "blob/reader.h"

typedef struct sha1 {
    uint32_t state[5];
    uint32_t block[16];
    uint64_t length;
} sha1;

static uint32_t rotate32(uint32_t value, unsigned bits)
{
    return value << bits | value >> (32 - bits);
}

static uint32_t sha1_mix(unsigned round, uint32_t b, uint32_t c, uint32_t d)
{
    if (round < 20)
        return ((b & c) | (~b & d)) + 0x5A827999U;
    if (round < 40)
        return (b ^ c ^ d) + 0x6ED9EBA1U;
    if (round < 60)
        return ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDCU;
    return (b ^ c ^ d) + 0xCA62C1D6U;
}

static void sha1_compress(sha1 *hash)
{
    uint32_t *w = hash->block;
    uint32_t v[5];
    memcpy(v, hash->state, sizeof v);
    for (unsigned i = 0; i < 80; i++) {
        if (i >= 16)
            w[i % 16] = rotate32(w[(i - 3) % 16] ^ w[(i - 8) % 16] ^ w[(i - 14) % 16] ^ w[i % 16], 1);
        uint32_t next = rotate32(v[0], 5) + sha1_mix(i, v[1], v[2], v[3]) + v[4] + w[i % 16];
        v[4] = v[3];
        v[3] = v[2];
        v[2] = rotate32(v[1], 30);
        v[1] = v[0];
        v[0] = next;
    }
    for (size_t i = 0; i < 5; i++)
        hash->state[i] += v[i];
}

static void sha1_add(sha1 *hash, unsigned char byte)
{
    uint32_t *word = &hash->block[hash->length % 64 / 4];
    *word = *word << 8 | byte;
    if (++hash->length % 64 == 0)
        sha1_compress(hash);
}

void cvc_sha1_hex(cvc_slice text, cvc_slice salt, char hex[CVC_SHA1_HEX_SIZE])
{
    sha1 hash = {{0x67452301U, 0xEFCDAB89U, 0x98BADCFEU, 0x10325476U, 0xC3D2E1F0U}, {0}, 0};
    for (size_t i = 0; i < text.length + salt.length; i++)
        sha1_add(&hash, (unsigned char)(i < text.length ? text.start[i] : salt.start[i - text.length]));

    uint64_t bits = hash.length * 8;
    sha1_add(&hash, 0x80);
    while (hash.length % 64 != 56)
        sha1_add(&hash, 0);
    for (unsigned shift = 64; shift > 0; shift -= 8)
        sha1_add(&hash, (unsigned char)(bits >> (shift - 8)));

    for (unsigned i = 0; i < 40; i++)
        hex[i] = "0123456789abcdef"[hash.state[i / 8] >> (28 - i % 8 * 4) & 0xF];
    hex[40] = '\0';
}
