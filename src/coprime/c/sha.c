/* SPDX-License-Identifier: Apache-2.0
 *
 * SHA-1 and SHA-2 (FIPS 180-4), written to be small. No branch or address depends on the message.
 */
#include "sha.h"

/* The fractions of the cube roots of the first 80 primes (section 4.2). SHA-256 takes the upper halves. */
static const uint64_t cp_sha_constants[80] = {
    0x428a2f98d728ae22u, 0x7137449123ef65cdu, 0xb5c0fbcfec4d3b2fu, 0xe9b5dba58189dbbcu,
    0x3956c25bf348b538u, 0x59f111f1b605d019u, 0x923f82a4af194f9bu, 0xab1c5ed5da6d8118u,
    0xd807aa98a3030242u, 0x12835b0145706fbeu, 0x243185be4ee4b28cu, 0x550c7dc3d5ffb4e2u,
    0x72be5d74f27b896fu, 0x80deb1fe3b1696b1u, 0x9bdc06a725c71235u, 0xc19bf174cf692694u,
    0xe49b69c19ef14ad2u, 0xefbe4786384f25e3u, 0x0fc19dc68b8cd5b5u, 0x240ca1cc77ac9c65u,
    0x2de92c6f592b0275u, 0x4a7484aa6ea6e483u, 0x5cb0a9dcbd41fbd4u, 0x76f988da831153b5u,
    0x983e5152ee66dfabu, 0xa831c66d2db43210u, 0xb00327c898fb213fu, 0xbf597fc7beef0ee4u,
    0xc6e00bf33da88fc2u, 0xd5a79147930aa725u, 0x06ca6351e003826fu, 0x142929670a0e6e70u,
    0x27b70a8546d22ffcu, 0x2e1b21385c26c926u, 0x4d2c6dfc5ac42aedu, 0x53380d139d95b3dfu,
    0x650a73548baf63deu, 0x766a0abb3c77b2a8u, 0x81c2c92e47edaee6u, 0x92722c851482353bu,
    0xa2bfe8a14cf10364u, 0xa81a664bbc423001u, 0xc24b8b70d0f89791u, 0xc76c51a30654be30u,
    0xd192e819d6ef5218u, 0xd69906245565a910u, 0xf40e35855771202au, 0x106aa07032bbd1b8u,
    0x19a4c116b8d2d0c8u, 0x1e376c085141ab53u, 0x2748774cdf8eeb99u, 0x34b0bcb5e19b48a8u,
    0x391c0cb3c5c95a63u, 0x4ed8aa4ae3418acbu, 0x5b9cca4f7763e373u, 0x682e6ff3d6b2b8a3u,
    0x748f82ee5defb2fcu, 0x78a5636f43172f60u, 0x84c87814a1f0ab72u, 0x8cc702081a6439ecu,
    0x90befffa23631e28u, 0xa4506cebde82bde9u, 0xbef9a3f7b2c67915u, 0xc67178f2e372532bu,
    0xca273eceea26619cu, 0xd186b8c721c0c207u, 0xeada7dd6cde0eb1eu, 0xf57d4f7fee6ed178u,
    0x06f067aa72176fbau, 0x0a637dc5a2c898a6u, 0x113f9804bef90daeu, 0x1b710b35131c471bu,
    0x28db77f523047d84u, 0x32caab7b40c72493u, 0x3c9ebe0a15c9bebcu, 0x431d67c49c100d4cu,
    0x4cc5d4becb3e42b6u, 0x597f299cfc657e2au, 0x5fcb6fab3ad6faecu, 0x6c44198c4a475817u,
};

/* Those of the square roots of the first 16 (section 5.3): SHA-512 starts from eight, and SHA-384 from the
 * next eight. SHA-256 takes the upper halves of the former, and SHA-224 the lower halves of the latter. */
static const uint64_t cp_sha_starts[16] = {
    0x6a09e667f3bcc908u, 0xbb67ae8584caa73bu, 0x3c6ef372fe94f82bu, 0xa54ff53a5f1d36f1u,
    0x510e527fade682d1u, 0x9b05688c2b3e6c1fu, 0x1f83d9abfb41bd6bu, 0x5be0cd19137e2179u,
    0xcbbb9d5dc1059ed8u, 0x629a292a367cd507u, 0x9159015a3070dd17u, 0x152fecd8f70e5939u,
    0x67332667ffc00b31u, 0x8eb44a8768581511u, 0xdb0c2e0d64f98fa7u, 0x47b5481dbefa4fa4u,
};

static const uint32_t cp_sha1_start[5] = {0x67452301u, 0xefcdab89u, 0x98badcfeu, 0x10325476u, 0xc3d2e1f0u};

/* H is kept as words of 32 bits, the most significant first. So are the last 16 words of the schedule. */
typedef struct {
  uint32_t h[16];
  union {
    uint32_t narrow[16];
    uint64_t wide[16];
  } w;
} cp_sha_work;

#define CP_ROTATED(x, places) ((x) >> (places) | (x) << (8 * sizeof(x) - (places)))
#define CP_SIGMA(x, i, j, k) (CP_ROTATED(x, i) ^ CP_ROTATED(x, j) ^ CP_ROTATED(x, k))
#define CP_SMALL_SIGMA(x, i, j, k) (CP_ROTATED(x, i) ^ CP_ROTATED(x, j) ^ (x) >> (k))
#define CP_CHOICE_OF(x, y, z) ((z) ^ ((x) & ((y) ^ (z))))
#define CP_MAJORITY(x, y, z) (((x) & (y)) | ((z) & ((x) | (y))))

/* Section 6.1.3 */
static void cp_sha1_block(cp_sha_work *work, const uint8_t *block) {
  uint32_t *const state = work->h, *const w = work->w.narrow;
  uint32_t a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
  for (size_t t = 0; t < 80; t++) {
    if (t < 16) {
      w[t] = cp_load_big(block + 4 * t);
    } else {
      const uint32_t mixed = w[(t + 13) % 16] ^ w[(t + 8) % 16] ^ w[(t + 2) % 16] ^ w[t % 16];
      w[t % 16] = CP_ROTATED(mixed, 31);
    }
    const uint32_t f = t < 20   ? CP_CHOICE_OF(b, c, d) + 0x5a827999u
                       : t < 40 ? (b ^ c ^ d) + 0x6ed9eba1u
                       : t < 60 ? CP_MAJORITY(b, c, d) + 0x8f1bbcdcu
                                : (b ^ c ^ d) + 0xca62c1d6u;
    const uint32_t sum = CP_ROTATED(a, 27) + f + e + w[t % 16];
    e = d, d = c, c = CP_ROTATED(b, 2), b = a, a = sum;
  }
  state[0] += a, state[1] += b, state[2] += c, state[3] += d, state[4] += e;
}

/* Section 6.2.2 */
static void cp_sha256_block(cp_sha_work *work, const uint8_t *block) {
  uint32_t *const state = work->h, *const w = work->w.narrow;
  uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
  uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
  for (size_t t = 0; t < 64; t++) {
    if (t < 16) {
      w[t] = cp_load_big(block + 4 * t);
    } else {
      const uint32_t x = w[(t + 1) % 16], y = w[(t + 14) % 16];
      w[t % 16] += CP_SMALL_SIGMA(x, 7, 18, 3) + w[(t + 9) % 16] + CP_SMALL_SIGMA(y, 17, 19, 10);
    }
    const uint32_t constant = (uint32_t)(cp_sha_constants[t] >> 32);
    const uint32_t t1 = h + CP_SIGMA(e, 6, 11, 25) + CP_CHOICE_OF(e, f, g) + constant + w[t % 16];
    const uint32_t t2 = CP_SIGMA(a, 2, 13, 22) + CP_MAJORITY(a, b, c);
    h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
  }
  state[0] += a, state[1] += b, state[2] += c, state[3] += d;
  state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

/* Section 6.4.2. The working variables stay in place, and their names go round them. */
static void cp_sha512_block(cp_sha_work *work, const uint8_t *block) {
  uint64_t *const w = work->w.wide;
  uint64_t v[8];
  for (size_t i = 0; i < 8; i++) v[i] = (uint64_t)work->h[2 * i] << 32 | work->h[2 * i + 1];
  for (size_t t = 0; t < 80; t++) {
    if (t < 16) {
      w[t] = (uint64_t)cp_load_big(block + 8 * t) << 32 | cp_load_big(block + 8 * t + 4);
    } else {
      const uint64_t x = w[(t + 1) % 16], y = w[(t + 14) % 16];
      w[t % 16] += CP_SMALL_SIGMA(x, 1, 8, 7) + w[(t + 9) % 16] + CP_SMALL_SIGMA(y, 19, 61, 6);
    }
    const uint64_t a = v[(80 - t) % 8], b = v[(81 - t) % 8], c = v[(82 - t) % 8];
    const uint64_t e = v[(84 - t) % 8], f = v[(85 - t) % 8], g = v[(86 - t) % 8], h = v[(87 - t) % 8];
    const uint64_t t1 = h + CP_SIGMA(e, 14, 18, 41) + CP_CHOICE_OF(e, f, g) + cp_sha_constants[t] + w[t % 16];
    v[(83 - t) % 8] += t1;
    v[(87 - t) % 8] = t1 + CP_SIGMA(a, 28, 34, 39) + CP_MAJORITY(a, b, c);
  }
  for (size_t i = 0; i < 8; i++) {
    const uint64_t sum = ((uint64_t)work->h[2 * i] << 32 | work->h[2 * i + 1]) + v[i];
    work->h[2 * i] = (uint32_t)(sum >> 32);
    work->h[2 * i + 1] = (uint32_t)sum;
  }
  cp_clear(v, sizeof v);
}

static uint32_t cp_sha_start(coprime_algorithm algorithm, size_t word) {
  if (algorithm == COPRIME_SHA1) return cp_sha1_start[word];
  if (algorithm == COPRIME_SHA224) return (uint32_t)cp_sha_starts[8 + word];
  if (algorithm == COPRIME_SHA256) return (uint32_t)(cp_sha_starts[word] >> 32);
  const uint64_t start = cp_sha_starts[(algorithm == COPRIME_SHA384 ? 8 : 0) + word / 2];
  return (uint32_t)(word % 2 ? start : start >> 32);
}

static coprime_result cp_hash_in_software(coprime_device *device, coprime_algorithm algorithm,
    const uint8_t *state, const cp_operand parts[2], int is_last, const cp_buffer *out) {
  const int is_wide = algorithm == COPRIME_SHA384 || algorithm == COPRIME_SHA512;
  const size_t block_len = is_wide ? 128 : 64, words = is_wide ? 16 : algorithm == COPRIME_SHA1 ? 5 : 8;
  void (*const compress)(cp_sha_work *, const uint8_t *) =
      is_wide ? cp_sha512_block : algorithm == COPRIME_SHA1 ? cp_sha1_block : cp_sha256_block;
  uint8_t *const result = (uint8_t *)out->data;
  uint8_t last[128];
  cp_sha_work work;
  uint64_t bits = 0;

  (void)device;
  for (size_t i = 0; i < words; i++) work.h[i] = state ? cp_load_big(state + 4 * i) : cp_sha_start(algorithm, i);
  if (state) bits = (uint64_t)cp_load_big(state + 4 * words) << 32 | cp_load_big(state + 4 * words + 4);
  for (const cp_operand *part = parts; part != parts + 2; part++) {
    for (size_t done = 0; part->size - done >= block_len; done += block_len) {
      compress(&work, (const uint8_t *)part->data + done);
    }
    bits += (uint64_t)part->size << 3;
  }

  if (is_last) { /* Section 5.1 */
    const size_t rest = parts[1].size & (block_len - 1);
    cp_clear(last, block_len);
    if (rest > 0) cp_copy(last, (const uint8_t *)parts[1].data + (parts[1].size - rest), rest);
    last[rest] = 0x80;
    if (rest >= block_len - block_len / 8) {
      compress(&work, last);
      cp_clear(last, block_len);
    }
    cp_store_big(last + block_len - 8, (uint32_t)(bits >> 32));
    cp_store_big(last + block_len - 4, (uint32_t)bits);
    compress(&work, last);
    cp_clear(last, block_len);
  } else {
    cp_store_big(result + 4 * words, (uint32_t)(bits >> 32));
    cp_store_big(result + 4 * words + 4, (uint32_t)bits);
  }
  for (size_t i = 0; i < words && 4 * i < out->size; i++) cp_store_big(result + 4 * i, work.h[i]);
  cp_clear(&work, sizeof work);
  return COPRIME_OK;
}

CP_PRIVATE const cp_hasher *cp_software_hasher(void) {
  static const cp_hasher hasher = {cp_hash_in_software};
  return &hasher;
}
