/* SPDX-License-Identifier: Apache-2.0
 *
 * wolfSSL's crypto callback. Keys and hash states stay in wolfSSL's own structures and forms, so its code can take
 * over at any step that the cores lack. That is also how a key that cannot be read is answered: wolfSSL names the cause.
 */
#ifndef WOLFSSL_USER_SETTINGS
#include <wolfssl/options.h>
/* wolfSSL lays out its requests by the dialect of C, and options.h does not record the one that it was built in. */
#if !defined(HAVE_ANONYMOUS_INLINE_AGGREGATES) && defined(__GNUC__)
#define HAVE_ANONYMOUS_INLINE_AGGREGATES 1
#pragma GCC diagnostic ignored "-Wpedantic"
#endif
#endif
#include <wolfssl/wolfcrypt/settings.h>
/* The others follow those two. */
#include <wolfssl/wolfcrypt/cryptocb.h>
#include <wolfssl/wolfcrypt/error-crypt.h>

#include "wolfssl.h"

#ifndef WOLF_CRYPTO_CB
#error "This wolfSSL has no crypto callbacks: configure it with --enable-cryptocb."
#endif

/* Which parts both the bundle and this wolfSSL have */
#if defined(BUNDLE_RSA_SIGNATURES_H) && !defined(NO_RSA)
#define CP_WITH_RSA
#endif
#if defined(BUNDLE_ECDSA_H) && defined(HAVE_ECC)
#define CP_WITH_ECC
#endif
#if defined(BUNDLE_EC_KEYS_H) && defined(HAVE_CURVE25519)
#define CP_WITH_X25519
#endif
#if defined(BUNDLE_EDDSA_H) && defined(HAVE_ED25519)
#define CP_WITH_ED25519
#endif

/* `refusal` is wolfSSL's word for a bad key or point in this call. Only UNSUPPORTED leads to software. */
static inline int cp_error(coprime_result result, int refusal) {
  switch (result) {
    case COPRIME_OK: return 0;
    case COPRIME_UNSUPPORTED: return CRYPTOCB_UNAVAILABLE;
    case COPRIME_BAD_OPERAND: return refusal;
    case COPRIME_BAD_LENGTH: return BAD_FUNC_ARG;
    case COPRIME_BAD_SIGNATURE: return SIG_VERIFY_E;
    case COPRIME_ZERO_RESULT: return ECC_OUT_OF_RANGE_E;
    case COPRIME_NO_RANDOMNESS: return RNG_FAILURE_E;
    case COPRIME_TIMEOUT: return WC_TIMEOUT_E;
    default: return WC_HW_E;
  }
}

static inline void cp_forget(void *memory, size_t size) {
  for (size_t i = 0; i < size; i++) ((volatile uint8_t *)memory)[i] = 0;
}

/* Hands over a result of `len` bytes, as wolfSSL's calls do. */
static inline int cp_give(const uint8_t *result, size_t len, byte *out, word32 *out_len) {
  if (*out_len < len) return BUFFER_E;
  XMEMCPY(out, result, len);
  *out_len = (word32)len;
  return 0;
}

#if defined(CP_WITH_ECC) || defined(CP_WITH_X25519) || defined(CP_WITH_ED25519)
static int cp_random(void *rng, uint8_t *bytes, size_t len) {
  return wc_RNG_GenerateBlock((WC_RNG *)rng, bytes, (word32)len);
}

/* The cores of `device`, with the generator of this one call. */
static coprime_device *cp_with_rng(coprime_device *view, coprime_device *device, WC_RNG *rng) {
  bundle_view(view, device, cp_random, rng);
  return view;
}
#endif

/* ---- RSA. wolfSSL pads, so the core gives a bare power. ---- */

#ifdef CP_WITH_RSA
enum { CP_N_BYTES = RSA_MAX_SIZE / 8, CP_E_BYTES = 32, CP_PRIME_BYTES = CP_N_BYTES / 2 };

typedef struct {
  coprime_rsa_key key;
  uint8_t n[CP_N_BYTES], e[CP_E_BYTES], parts[5][CP_PRIME_BYTES], x[CP_N_BYTES];
} cp_rsa_numbers;

/* Writes a number in just `len` bytes of `room`. Returns 0 if it is zero or does not fit. */
static int cp_export(mp_int *number, size_t len, uint8_t *bytes, size_t room, coprime_bytes *exported) {
  const size_t needed = (size_t)mp_unsigned_bin_size(number);
  exported->data = bytes;
  exported->len = len;
  return needed > 0 && needed <= len && len <= room && mp_to_unsigned_bin_len(number, bytes, (int)len) == MP_OKAY;
}

static int cp_export_rsa(RsaKey *key, int is_private, cp_rsa_numbers *to) {
  if (!cp_export(&key->n, (size_t)mp_unsigned_bin_size(&key->n), to->n, CP_N_BYTES, &to->key.n)) return 0;
  if (!cp_export(&key->e, (size_t)mp_unsigned_bin_size(&key->e), to->e, CP_E_BYTES, &to->key.e)) return 0;
  if (!is_private) return 1;
#if !defined(WOLFSSL_RSA_PUBLIC_ONLY) && (defined(WOLFSSL_KEY_GEN) || defined(OPENSSL_EXTRA) || !defined(RSA_LOW_MEM))
  mp_int *const parts[] = {&key->p, &key->q, &key->dP, &key->dQ, &key->u};
  coprime_bytes *const places[] = {&to->key.p, &to->key.q, &to->key.dp, &to->key.dq, &to->key.qinv};
  for (size_t i = 0; i < 5; i++) {
    if (!cp_export(parts[i], (to->key.n.len + 1) / 2, to->parts[i], CP_PRIME_BYTES, places[i])) return 0;
  }
  return 1;
#else
  return 0;
#endif
}

/* Whether x is 0, 1 or n - 1, which SP 800-56B refuses as a ciphertext. */
static int cp_is_trivial(const uint8_t *x, const uint8_t *n, size_t len) {
  uint8_t high = 0;
  for (size_t i = 0; i + 1 < len; i++) high |= x[i];
  return (high == 0 && x[len - 1] <= 1) || (XMEMCMP(x, n, len - 1) == 0 && x[len - 1] == n[len - 1] - 1);
}

static int cp_rsa_power(coprime_device *device, wc_CryptoInfo *info, cp_rsa_numbers *numbers) {
  const int type = info->pk.rsa.type, is_private = type == RSA_PRIVATE_ENCRYPT || type == RSA_PRIVATE_DECRYPT;
  const size_t in_len = info->pk.rsa.inLen;

  if (!is_private && type != RSA_PUBLIC_ENCRYPT && type != RSA_PUBLIC_DECRYPT) return CRYPTOCB_UNAVAILABLE;
  if (!cp_export_rsa(info->pk.rsa.key, is_private, numbers)) return CRYPTOCB_UNAVAILABLE;
  const size_t len = numbers->key.n.len;
  if (in_len > len) return RSA_OUT_OF_RANGE_E;
  if (*info->pk.rsa.outLen < len) return RSA_BUFFER_E;
  XMEMCPY(numbers->x + (len - in_len), info->pk.rsa.in, in_len);
  /* wolfSSL has its own rules for these, which depend on who calls. */
  if (type == RSA_PRIVATE_DECRYPT && cp_is_trivial(numbers->x, numbers->n, len)) return CRYPTOCB_UNAVAILABLE;

  const coprime_result result = bundle_step_rsa(device, &numbers->key, is_private, numbers->x, numbers->x, len);
  if (result != COPRIME_OK) return cp_error(result, RSA_OUT_OF_RANGE_E);
  return cp_give(numbers->x, len, info->pk.rsa.out, info->pk.rsa.outLen);
}

static int cp_rsa(coprime_device *device, wc_CryptoInfo *info) {
  cp_rsa_numbers numbers;
  XMEMSET(&numbers, 0, sizeof numbers);
  const int error = cp_rsa_power(device, info, &numbers);
  cp_forget(&numbers, sizeof numbers);
  return error;
}
#endif

/* ---- ECDSA and ECDH ---- */

#ifdef CP_WITH_ECC
enum { CP_CURVE_BYTES = 66, CP_POINT_BYTES = 1 + 2 * CP_CURVE_BYTES, CP_DER_BYTES = 2 * CP_CURVE_BYTES + 9 };

/* Returns 0 unless the key is on a curve that a core might have. On each, p and the order have `len` bytes. */
static int cp_curve_of(const ecc_key *key, coprime_curve *curve, size_t *len) {
  if (!key->dp || key->idx == ECC_CUSTOM_IDX) return 0;
  *len = (size_t)key->dp->size;
  switch (key->dp->id) {
    case ECC_SECP256R1: *curve = COPRIME_P256; return 1;
    case ECC_SECP384R1: *curve = COPRIME_P384; return 1;
    case ECC_SECP521R1: *curve = COPRIME_P521; return 1;
    case ECC_SECP256K1: *curve = COPRIME_SECP256K1; return 1;
    case ECC_BRAINPOOLP256R1: *curve = COPRIME_BRAINPOOLP256R1; return 1;
    default: return 0;
  }
}

static int cp_export_point(ecc_key *key, uint8_t *point, size_t len) {
  word32 got = CP_POINT_BYTES;
  if (key->type != ECC_PUBLICKEY && key->type != ECC_PRIVATEKEY) return 0;
  return wc_ecc_export_x963(key, point, &got) == 0 && got == 1 + 2 * len;
}

static int cp_export_secret(ecc_key *key, uint8_t *secret, size_t len) {
  word32 got = CP_CURVE_BYTES;
  if (key->type != ECC_PRIVATEKEY && key->type != ECC_PRIVATEKEY_ONLY) return 0;
  return wc_ecc_export_private_only(key, secret, &got) == 0 && got == len;
}

static int cp_ecc_generate(coprime_device *device, ecc_key *key, WC_RNG *rng) {
  uint8_t secret[CP_CURVE_BYTES], point[CP_POINT_BYTES];
  coprime_device view;
  coprime_curve curve;
  size_t len;

  if (!cp_curve_of(key, &curve, &len)) return CRYPTOCB_UNAVAILABLE;
  int error = cp_error(bundle_ec_generate(cp_with_rng(&view, device, rng), curve, secret, len, point, 1 + 2 * len), WC_HW_E);
  if (error == 0) {
    error = wc_ecc_import_private_key_ex(secret, (word32)len, point, (word32)(1 + 2 * len), key, key->dp->id);
  }
  cp_forget(secret, sizeof secret);
  return error;
}

static int cp_ecdh(coprime_device *device, wc_CryptoInfo *info) {
  uint8_t secret[CP_CURVE_BYTES], point[CP_POINT_BYTES], shared[CP_CURVE_BYTES];
  ecc_key *const own = info->pk.ecdh.private_key, *const peer = info->pk.ecdh.public_key;
  coprime_curve curve, peers_curve;
  size_t len;
  int error = CRYPTOCB_UNAVAILABLE;

  if (!cp_curve_of(own, &curve, &len) || !cp_curve_of(peer, &peers_curve, &len) || curve != peers_curve) return error;
  if (cp_export_point(peer, point, len) && cp_export_secret(own, secret, len)) {
    error = cp_error(bundle_ecdh(device, curve, secret, len, point, 1 + 2 * len, shared, len), IS_POINT_E);
  }
  if (error == 0) error = cp_give(shared, len, info->pk.ecdh.out, info->pk.ecdh.outlen);
  cp_forget(secret, sizeof secret);
  cp_forget(shared, sizeof shared);
  return error;
}

/* Whether the caller has asked for a nonce of a particular kind, which is wolfSSL's to make. */
static int cp_has_own_nonce(const ecc_key *key) {
#if defined(WOLFSSL_ECDSA_DETERMINISTIC_K) || defined(WOLFSSL_ECDSA_DETERMINISTIC_K_VARIANT)
  return key->deterministic || key->sign_k;
#elif defined(WOLFSSL_ECDSA_SET_K) || defined(WOLFSSL_ECDSA_SET_K_ONE_LOOP)
  return key->sign_k != NULL;
#else
  (void)key;
  return 0;
#endif
}

static int cp_ecdsa_sign(coprime_device *device, wc_CryptoInfo *info) {
  uint8_t secret[CP_CURVE_BYTES], signature[CP_DER_BYTES];
  size_t len, signature_len = sizeof signature;
  ecc_key *const key = info->pk.eccsign.key;
  coprime_device view;
  coprime_curve curve;
  int error = CRYPTOCB_UNAVAILABLE;

  if (!cp_curve_of(key, &curve, &len) || !info->pk.eccsign.rng || cp_has_own_nonce(key)) return error;
  if (cp_export_secret(key, secret, len)) {
    const coprime_result result = bundle_ecdsa_sign(cp_with_rng(&view, device, info->pk.eccsign.rng), curve, secret, len,
        info->pk.eccsign.in, info->pk.eccsign.inlen, COPRIME_DER, signature, &signature_len);
    error = cp_error(result, ECC_PRIV_KEY_E);
  }
  cp_forget(secret, sizeof secret);
  return error == 0 ? cp_give(signature, signature_len, info->pk.eccsign.out, info->pk.eccsign.outlen) : error;
}

/* In wolfSSL a wrong ECDSA signature is no error: it leaves `res` at 0. */
static int cp_ecdsa_verify(coprime_device *device, wc_CryptoInfo *info) {
  uint8_t point[CP_POINT_BYTES];
  ecc_key *const key = info->pk.eccverify.key;
  coprime_curve curve;
  size_t len;

  *info->pk.eccverify.res = 0;
  if (!cp_curve_of(key, &curve, &len) || !cp_export_point(key, point, len)) return CRYPTOCB_UNAVAILABLE;
  const coprime_result result = bundle_ecdsa_verify(device, curve, point, 1 + 2 * len, info->pk.eccverify.hash,
      info->pk.eccverify.hashlen, COPRIME_DER, info->pk.eccverify.sig, info->pk.eccverify.siglen);
  *info->pk.eccverify.res = result == COPRIME_OK;
  return result == COPRIME_BAD_SIGNATURE ? 0 : cp_error(result, IS_POINT_E);
}
#endif

/* ---- X25519. wolfSSL keeps the strings of RFC 7748, with the secret clamped. ---- */

#ifdef CP_WITH_X25519
static int cp_x25519_generate(coprime_device *device, curve25519_key *key, WC_RNG *rng) {
  coprime_device view;

  const coprime_result result = bundle_ec_generate(cp_with_rng(&view, device, rng), COPRIME_X25519, key->k,
      CURVE25519_KEYSIZE, key->p.point, CURVE25519_KEYSIZE);
  key->privSet = key->pubSet = result == COPRIME_OK;
  if (result != COPRIME_OK) return cp_error(result, WC_HW_E);
  key->k[0] &= 0xf8;
  key->k[CURVE25519_KEYSIZE - 1] = (byte)((key->k[CURVE25519_KEYSIZE - 1] & 0x7f) | 0x40);
  return 0;
}

static int cp_x25519(coprime_device *device, wc_CryptoInfo *info) {
  enum { LEN = CURVE25519_KEYSIZE };
  uint8_t shared[LEN];

  if (*info->pk.curve25519.outlen < LEN) return BUFFER_E;
  const coprime_result result = bundle_ecdh(device, COPRIME_X25519, info->pk.curve25519.private_key->k, LEN,
      info->pk.curve25519.public_key->p.point, LEN, shared, LEN);
  if (result == COPRIME_OK) {
    const int is_reversed = info->pk.curve25519.endian == EC25519_BIG_ENDIAN;
    for (size_t i = 0; i < LEN; i++) info->pk.curve25519.out[i] = shared[is_reversed ? LEN - 1 - i : i];
    *info->pk.curve25519.outlen = LEN;
  }
  cp_forget(shared, sizeof shared);
  return cp_error(result, ECC_BAD_ARG_E);
}
#endif

/* ---- Ed25519, with no context and no prehash ---- */

#ifdef CP_WITH_ED25519
static int cp_ed25519_generate(coprime_device *device, ed25519_key *key, WC_RNG *rng) {
  coprime_device view;

  const coprime_result result =
      bundle_ed25519_generate(cp_with_rng(&view, device, rng), key->k, ED25519_KEY_SIZE, key->p, ED25519_PUB_KEY_SIZE);
  key->privKeySet = key->pubKeySet = result == COPRIME_OK;
  if (result == COPRIME_OK) XMEMCPY(key->k + ED25519_KEY_SIZE, key->p, ED25519_PUB_KEY_SIZE);
  return cp_error(result, WC_HW_E);
}

static int cp_ed25519_sign(coprime_device *device, wc_CryptoInfo *info) {
  const ed25519_key *const key = info->pk.ed25519sign.key;
  word32 *const out_len = info->pk.ed25519sign.outLen;

  if (info->pk.ed25519sign.type != (byte)Ed25519 || info->pk.ed25519sign.contextLen != 0) return CRYPTOCB_UNAVAILABLE;
  if (!key->pubKeySet || *out_len < ED25519_SIG_SIZE) return CRYPTOCB_UNAVAILABLE;
  if (!key->privKeySet) return BAD_FUNC_ARG;
  const coprime_result result = bundle_ed25519_sign(device, key->k, ED25519_KEY_SIZE, info->pk.ed25519sign.in,
      info->pk.ed25519sign.inLen, info->pk.ed25519sign.out, ED25519_SIG_SIZE);
  if (result == COPRIME_OK) *out_len = ED25519_SIG_SIZE;
  return cp_error(result, BAD_FUNC_ARG);
}

static int cp_ed25519_verify(coprime_device *device, wc_CryptoInfo *info) {
  const ed25519_key *const key = info->pk.ed25519verify.key;

  *info->pk.ed25519verify.res = 0;
  if (info->pk.ed25519verify.type != (byte)Ed25519 || info->pk.ed25519verify.contextLen != 0) {
    return CRYPTOCB_UNAVAILABLE;
  }
  if (!key->pubKeySet) return BAD_FUNC_ARG;
  const coprime_result result = bundle_ed25519_verify(device, key->p, ED25519_PUB_KEY_SIZE, info->pk.ed25519verify.msg,
      info->pk.ed25519verify.msgLen, info->pk.ed25519verify.sig, info->pk.ed25519verify.sigLen);
  *info->pk.ed25519verify.res = result == COPRIME_OK;
  return cp_error(result, BAD_FUNC_ARG);
}
#endif

/* ---- SHA-2. The core takes and gives H, so a copy of wolfSSL's object goes on by itself. ---- */

#if defined(BUNDLE_HASHING_H) && (!defined(NO_SHA256) || defined(WOLFSSL_SHA384) || defined(WOLFSSL_SHA512))
#define CP_WITH_SHA2

/* What an object's devCtx may point to. The first: it has lost a piece of its message, until it is inited again.
 * The second: it began as SHA-512, and not as SHA-512/224 or /256, whose shorter digests come by the same call. */
static char cp_has_failed, cp_is_uncut;

/* The parts of a wc_Sha256 or a wc_Sha512. */
typedef struct {
  coprime_algorithm algorithm;
  size_t word_len; /* H has 8 words, and a block 16. */
  void *h;
  uint8_t *buffer;
  word32 *held; /* Bytes in the buffer */
  uint64_t total;
  void **mark;
} cp_sha2;

/* Runs the core from H. Unless `digest` is given, it leaves the new H. */
static coprime_result cp_sha2_step(coprime_device *device, const cp_sha2 *sha, const coprime_bytes parts[2],
    uint8_t *digest) {
  const size_t word_len = sha->word_len, h_len = 8 * word_len;
  uint8_t state[64 + 8];

  for (size_t i = 0; i < h_len; i++) {
    const uint64_t word = word_len == 4 ? ((word32 *)sha->h)[i / 4] : ((uint64_t *)sha->h)[i / 8];
    state[i] = (uint8_t)(word >> 8 * (word_len - 1 - i % word_len));
  }
  for (size_t i = 0; i < 8; i++) state[h_len + i] = (uint8_t)(8 * (sha->total - *sha->held) >> 8 * (7 - i));
  const coprime_result result = bundle_step_hash(device, sha->algorithm, state, parts, digest != NULL,
      digest ? digest : state, digest ? bundle_digest_length(sha->algorithm) : h_len + 8);
  for (size_t i = 0; i < 8 && !digest && result == COPRIME_OK; i++) {
    uint64_t word = 0;
    for (size_t j = 0; j < word_len; j++) word = word << 8 | state[word_len * i + j];
    if (word_len == 4) ((word32 *)sha->h)[i] = (word32)word;
    if (word_len == 8) ((uint64_t *)sha->h)[i] = word;
  }
  cp_forget(state, sizeof state);
  return result;
}

static coprime_result cp_sha2_update(coprime_device *device, cp_sha2 *sha, const uint8_t *piece, size_t len) {
  const size_t block = 16 * sha->word_len, held = *sha->held;
  const size_t topping = held == 0 ? 0 : len < block - held ? len : block - held;
  const size_t rest = (len - topping) % block;

  XMEMCPY(sha->buffer + held, piece, topping);
  if (held + topping == block || len - topping >= block) {
    const coprime_bytes parts[] = {{sha->buffer, held + topping}, {piece + topping, len - topping - rest}};
    const coprime_result result = cp_sha2_step(device, sha, parts, NULL);
    if (result != COPRIME_OK) return result;
  }
  XMEMCPY(sha->buffer, piece + (len - rest), rest);
  *sha->held = (word32)((held + len % block) % block);
  sha->total += len;
  return COPRIME_OK;
}

/* wolfSSL asks for an update or for the digest. After the digest, the caller inits the object again. */
static int cp_sha2_call(coprime_device *device, wc_CryptoInfo *info, cp_sha2 *sha) {
  coprime_result result = bundle_offers_hash(device, sha->algorithm);
  if (result == COPRIME_UNSUPPORTED) return CRYPTOCB_UNAVAILABLE;
  if (*sha->mark == &cp_has_failed) return WC_HW_E;
  if (*sha->held >= 16 * sha->word_len) return BUFFER_E;
  if (sha->algorithm == COPRIME_SHA512 && sha->total == 0) {
    *sha->mark = *(uint64_t *)sha->h == UINT64_C(0x6a09e667f3bcc908) ? &cp_is_uncut : NULL;
  }

  if (result == COPRIME_OK && info->hash.digest) {
    const coprime_bytes parts[] = {{sha->buffer, 0}, {sha->buffer, *sha->held}};
    if (info->hash.inSz > 0) return CRYPTOCB_UNAVAILABLE;
    if (sha->algorithm == COPRIME_SHA512 && *sha->mark != &cp_is_uncut) return CRYPTOCB_UNAVAILABLE;
    result = cp_sha2_step(device, sha, parts, info->hash.digest);
    cp_forget(sha->buffer, 16 * sha->word_len);
  } else if (result == COPRIME_OK && info->hash.inSz > 0) {
    result = cp_sha2_update(device, sha, info->hash.in, info->hash.inSz);
  }
  if (result != COPRIME_OK) *sha->mark = &cp_has_failed;
  return cp_error(result, WC_HW_E);
}

#ifndef NO_SHA256
static int cp_sha256(coprime_device *device, wc_CryptoInfo *info, int id) {
  wc_Sha256 *const object = info->hash.sha256;
  if (!object) return CRYPTOCB_UNAVAILABLE;
  cp_sha2 sha = {COPRIME_SHA256, 4, object->digest, (uint8_t *)object->buffer, &object->buffLen,
      (uint64_t)object->hiLen << 32 | object->loLen, &object->devCtx};
  void *const heap = object->heap;

  const int error = cp_sha2_call(device, info, &sha);
  object->loLen = (word32)sha.total;
  object->hiLen = (word32)(sha.total >> 32);
  if (error != 0 || !info->hash.digest) return error;
  wc_Sha256Free(object);
  return wc_InitSha256_ex(object, heap, id);
}
#endif

#if defined(WOLFSSL_SHA384) || defined(WOLFSSL_SHA512)
/* A wc_Sha384 is a wc_Sha512. */
static int cp_sha512(coprime_device *device, wc_CryptoInfo *info, coprime_algorithm algorithm, wc_Sha512 *object,
    int (*init)(wc_Sha512 *, void *, int), void (*release)(wc_Sha512 *)) {
  if (!object) return CRYPTOCB_UNAVAILABLE;
  cp_sha2 sha = {algorithm, 8, object->digest, (uint8_t *)object->buffer, &object->buffLen, object->loLen,
      &object->devCtx};
  void *const heap = object->heap;
  const int id = object->devId;

  const int error = cp_sha2_call(device, info, &sha);
  object->loLen = sha.total;
  if (error != 0 || !info->hash.digest) return error;
  release(object);
  return init(object, heap, id);
}
#endif

static int cp_hash(coprime_device *device, wc_CryptoInfo *info, int id) {
  (void)id;
  switch (info->hash.type) {
#ifndef NO_SHA256
    case WC_HASH_TYPE_SHA256: return cp_sha256(device, info, id);
#endif
#ifdef WOLFSSL_SHA384
    case WC_HASH_TYPE_SHA384:
      return cp_sha512(device, info, COPRIME_SHA384, info->hash.sha384, wc_InitSha384_ex, wc_Sha384Free);
#endif
#ifdef WOLFSSL_SHA512
    case WC_HASH_TYPE_SHA512:
      return cp_sha512(device, info, COPRIME_SHA512, info->hash.sha512, wc_InitSha512_ex, wc_Sha512Free);
#endif
    default: return CRYPTOCB_UNAVAILABLE;
  }
}
#endif

/* ---- The callback ---- */

static int cp_callback(int id, wc_CryptoInfo *info, void *context) {
  coprime_device *const device = (coprime_device *)context;
  (void)id, (void)device;

#ifdef CP_WITH_SHA2
  if (info->algo_type == WC_ALGO_TYPE_HASH) return cp_hash(device, info, id);
#endif
  if (info->algo_type != WC_ALGO_TYPE_PK) return CRYPTOCB_UNAVAILABLE;
#if !defined(NO_RSA) || defined(HAVE_ECC)
  switch (info->pk.type) {
#ifdef CP_WITH_RSA
    case WC_PK_TYPE_RSA: return cp_rsa(device, info);
#endif
#ifdef CP_WITH_ECC
    case WC_PK_TYPE_EC_KEYGEN: return cp_ecc_generate(device, info->pk.eckg.key, info->pk.eckg.rng);
    case WC_PK_TYPE_ECDH: return cp_ecdh(device, info);
    case WC_PK_TYPE_ECDSA_SIGN: return cp_ecdsa_sign(device, info);
    case WC_PK_TYPE_ECDSA_VERIFY: return cp_ecdsa_verify(device, info);
#endif
#ifdef CP_WITH_X25519
    case WC_PK_TYPE_CURVE25519_KEYGEN:
      if (info->pk.curve25519kg.size != CURVE25519_KEYSIZE) break;
      return cp_x25519_generate(device, info->pk.curve25519kg.key, info->pk.curve25519kg.rng);
    case WC_PK_TYPE_CURVE25519: return cp_x25519(device, info);
#endif
#ifdef CP_WITH_ED25519
    case WC_PK_TYPE_ED25519_KEYGEN: return cp_ed25519_generate(device, info->pk.ed25519kg.key, info->pk.ed25519kg.rng);
    case WC_PK_TYPE_ED25519_SIGN: return cp_ed25519_sign(device, info);
    case WC_PK_TYPE_ED25519_VERIFY: return cp_ed25519_verify(device, info);
#endif
    default: break;
  }
#endif
  return CRYPTOCB_UNAVAILABLE;
}

#ifndef NO_SHA256
static int cp_answer_probe(int id, wc_CryptoInfo *info, void *sha) {
  if (info->algo_type != WC_ALGO_TYPE_HASH) return CRYPTOCB_UNAVAILABLE;
  const int is_understood = info->hash.sha256 == sha && info->hash.in == sha && ((wc_Sha256 *)sha)->devId == id;
  return is_understood ? WC_HW_WAIT_E : WC_INIT_E; /* Software would return neither. */
}

/* Whether this file and the library agree on the shape of a request. If not, the callback would misread each one. */
static int cp_probe(int id) {
  wc_Sha256 sha;
  int error = wc_CryptoCb_RegisterDevice(id, cp_answer_probe, &sha);
  if (error != 0) return error;
  error = wc_InitSha256_ex(&sha, NULL, id);
  if (error == 0) {
    error = wc_Sha256Update(&sha, (const byte *)&sha, 1) == WC_HW_WAIT_E ? 0 : WC_INIT_E;
    wc_Sha256Free(&sha);
  }
  if (error != 0) wc_CryptoCb_UnRegisterDevice(id);
  return error;
}
#else
#define cp_probe(id) 0
#endif

int bundle_wolfssl_register(coprime_device *device, int id) {
  if (!device || id < 0) return BAD_FUNC_ARG;
  if (!device->core) return WC_HW_E;
  const int error = cp_probe(id);
  return error == 0 ? wc_CryptoCb_RegisterDevice(id, cp_callback, device) : error;
}
