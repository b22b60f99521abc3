/* SPDX-License-Identifier: Apache-2.0
 *
 * wolfCrypt's calls on the cores, against the same calls in its own software.
 */
#define HAVE_ANONYMOUS_INLINE_AGGREGATES 1 /* As in the library, for this file's own callback */
#include <wolfssl/options.h>
/* The others follow that one. */
#include <wolfssl/wolfcrypt/asn_public.h>
#include <wolfssl/wolfcrypt/cryptocb.h>
#include <wolfssl/wolfcrypt/error-crypt.h>

#include "rig.h"
#include "sys_wolfssl.h"

enum { HARD = 7, SEEDED = 8, SOFT = INVALID_DEVID };

static WC_RNG rng;
static int rng_fails;

static int seeded_random(int id, wc_CryptoInfo *info, void *context) {
  (void)id, (void)context;
  if (info->algo_type != WC_ALGO_TYPE_RNG) return CRYPTOCB_UNAVAILABLE;
  for (word32 i = 0; i < info->rng.sz; i++) info->rng.out[i] = (byte)(rand() >> 8);
  return rng_fails ? RNG_FAILURE_E : 0;
}

static int error_for(trouble kind) { return kind == NEVER_ANSWERS ? WC_TIMEOUT_E : WC_HW_E; }

/* ---- Hashes ---- */

/* Each way to cut a message around the ends of blocks and of padding, with a copy taken on the way. */
#define TRY_HASH(Type, Name, LEN, CORES_AT_THE_END)                                                    \
  do {                                                                                                 \
    static const word32 cuts[] = {0, 1, 55, 56, 63, 64, 65, 111, 112, 128, 129, 300};                  \
    byte ours[LEN + 1], right[LEN], early[LEN];                                                        \
    Type hard, soft;                                                                                   \
    CHECK(wc_Init##Name##_ex(&hard, NULL, HARD) == 0);                                                 \
    for (size_t i = 0; i < 12 * 12; i++) {                                                             \
      const word32 a = cuts[i / 12], b = cuts[i % 12];                                                 \
      CHECK(wc_Init##Name##_ex(&soft, NULL, SOFT) == 0 && wc_##Name##Update(&soft, message, a) == 0);  \
      CHECK(wc_##Name##Update(&hard, message, a) == 0 && wc_##Name##GetHash(&hard, early) == 0);       \
      CHECK(wc_##Name##GetHash(&soft, right) == 0 && memcmp(early, right, LEN) == 0);                  \
      CHECK(wc_##Name##Update(&hard, message + a, b) == 0 && wc_##Name##Update(&soft, message + a, b) == 0); \
      CHECK(b < 128 || used() == HASH);                                                                \
      used();                                                                                          \
      ours[LEN] = 0x5a;                                                                                \
      CHECK(wc_##Name##Final(&hard, ours) == 0 && wc_##Name##Final(&soft, right) == 0);                \
      CHECK(memcmp(ours, right, LEN) == 0 && ours[LEN] == 0x5a && used() == (CORES_AT_THE_END));       \
    }                                                                                                  \
  } while (0)

static void hashes(void) {
  byte ours[32], right[32];
  wc_Sha256 sha;
  Hmac hmac;

  TRY_HASH(wc_Sha256, Sha256, 32, HASH);
  TRY_HASH(wc_Sha384, Sha384, 48, HASH);
  TRY_HASH(wc_Sha512, Sha512, 64, HASH);
  TRY_HASH(wc_Sha512, Sha512_256, 32, 0);

  for (int i = 0; i < 2; i++) {
    CHECK(wc_HmacInit(&hmac, NULL, i ? HARD : SOFT) == 0 && wc_HmacSetKey(&hmac, WC_SHA256, message, 100) == 0);
    CHECK(wc_HmacUpdate(&hmac, ALL(message)) == 0 && wc_HmacFinal(&hmac, i ? ours : right) == 0);
  }
  CHECK(memcmp(ours, right, 32) == 0 && used() == HASH);

  UNDER_EACH_TROUBLE(HASH, kind) { /* A caller that ignores the error still gets no digest. */
    CHECK(wc_InitSha256_ex(&sha, NULL, HARD) == 0 && wc_Sha256Update(&sha, message, 200) == error_for(kind));
    spoil(0, SOUND);
    CHECK(wc_Sha256Update(&sha, message, 1) == WC_HW_E && wc_Sha256Final(&sha, ours) == WC_HW_E);
  }
  used();
}

/* ---- RSA ---- */

static void rsa(int bits, unsigned public_cores, unsigned private_cores) {
  const word32 len = (word32)bits / 8;
  byte der[2400], right[512], ours[512], opened[512];
  RsaKey soft, hard;
  word32 at = 0, room = len;

  CHECK(wc_InitRsaKey_ex(&soft, NULL, SOFT) == 0 && wc_MakeRsaKey(&soft, bits, 65537, &rng) == 0);
  const int der_len = wc_RsaKeyToDer(&soft, ALL(der));
  CHECK(wc_InitRsaKey_ex(&hard, NULL, HARD) == 0 && wc_RsaPrivateKeyDecode(der, &at, &hard, (word32)der_len) == 0);
  CHECK(wc_RsaSetRNG(&soft, &rng) == 0 && wc_RsaSetRNG(&hard, &rng) == 0);

  CHECK(wc_RsaSSL_Sign(message, 32, right, len, &soft, &rng) == (int)len && used() == 0);
  CHECK(wc_RsaSSL_Sign(message, 32, ours, len, &hard, &rng) == (int)len && used() == private_cores);
  CHECK(memcmp(ours, right, len) == 0);
  CHECK(wc_RsaSSL_Verify(right, len, opened, len, &hard) == 32 && memcmp(opened, message, 32) == 0);
  CHECK(used() == public_cores);
  UNDER_EACH_TROUBLE(public_cores, kind) CHECK(wc_RsaSSL_Verify(right, len, opened, len, &hard) == error_for(kind));
  UNDER_EACH_TROUBLE(private_cores, kind) CHECK(wc_RsaSSL_Sign(message, 32, ours, len, &hard, &rng) == error_for(kind));
  right[len - 1] ^= 1;
  CHECK(wc_RsaSSL_Verify(right, len, opened, len, &hard) == wc_RsaSSL_Verify(right, len, opened, len, &soft));
  CHECK(wc_RsaSSL_Verify(right, len, opened, len, &soft) < 0);
  memset(right, 0xff, len);
  CHECK(wc_RsaSSL_Verify(right, len, opened, len, &hard) < 0);

  CHECK(wc_RsaPSS_Sign(message, 32, ours, len, WC_HASH_TYPE_SHA256, WC_MGF1SHA256, &hard, &rng) == (int)len);
  for (int i = 0; i < 2; i++) {
    RsaKey *const key = i ? &hard : &soft;
    CHECK(wc_RsaPSS_VerifyCheck(ours, len, opened, len, message, 32, WC_HASH_TYPE_SHA256, WC_MGF1SHA256, key) > 0);
    CHECK(wc_RsaPSS_VerifyCheck(ours, len, opened, len, message + 1, 32, WC_HASH_TYPE_SHA256, WC_MGF1SHA256, key) < 0);
  }
  used();

  CHECK(wc_RsaPublicEncrypt(message, 48, ours, len, &hard, &rng) == (int)len && used() == public_cores);
  CHECK(wc_RsaPrivateDecrypt(ours, len, opened, len, &soft) == 48 && memcmp(opened, message, 48) == 0);
  CHECK(wc_RsaPrivateDecrypt(ours, len, right, len, &hard) == 48 && memcmp(right, message, 48) == 0);
  CHECK(used() == private_cores);
  memset(ours, 0, len);
  ours[len - 1] = 1;
  CHECK(wc_RsaPrivateDecrypt(ours, len, opened, len, &hard) == wc_RsaPrivateDecrypt(ours, len, opened, len, &soft));

  CHECK(mp_set(&hard.e, 1) == 0); /* Under this key a padded digest is its own signature. */
  CHECK(!public_cores || wc_RsaFunction(ours, len, opened, &room, RSA_PUBLIC_DECRYPT, &hard, &rng) == RSA_OUT_OF_RANGE_E);
  used();
  wc_FreeRsaKey(&soft), wc_FreeRsaKey(&hard);
}

/* ---- ECDSA and ECDH ---- */

static int ecdsa_verdict(const byte *signature, word32 len, const byte *digest, word32 digest_len, ecc_key *key) {
  int valid = 1;
  const int error = wc_ecc_verify_hash(signature, len, digest, digest_len, &valid, key);
  CHECK(error == 0 || !valid);
  return error ? error : valid;
}

static void weierstrass(int curve, unsigned cores, int has_troubles) {
  const unsigned signing_cores = cores ? cores | HASH : 0;
  byte der[300], signature[150], other[150], ours[66], right[66];
  word32 len = sizeof signature, other_len = sizeof other, our_len = sizeof ours, right_len = sizeof right, at = 0;
  ecc_key hard, soft, peer;

  CHECK(wc_ecc_init_ex(&hard, NULL, HARD) == 0 && wc_ecc_make_key_ex(&rng, 0, &hard, curve) == 0 && used() == cores);
  const int der_len = wc_EccKeyToDer(&hard, ALL(der));
  CHECK(wc_ecc_init(&soft) == 0 && wc_EccPrivateKeyDecode(der, &at, &soft, (word32)der_len) == 0);
  CHECK(wc_ecc_check_key(&soft) == 0 && wc_ecc_set_rng(&soft, &rng) == 0 && wc_ecc_set_rng(&hard, &rng) == 0);

  CHECK(wc_ecc_sign_hash(message, 48, signature, &len, &rng, &hard) == 0 && used() == signing_cores);
  CHECK(ecdsa_verdict(signature, len, message, 48, &soft) == 1);
  CHECK(wc_ecc_sign_hash(message, 20, other, &other_len, &rng, &soft) == 0 && used() == 0);
  CHECK(ecdsa_verdict(other, other_len, message, 20, &hard) == 1 && used() == cores);
  CHECK(ecdsa_verdict(other, other_len, message + 1, 20, &hard) == 0 && used() == cores);
  CHECK(ecdsa_verdict(other, other_len - 1, message, 20, &hard) <= 0);

  CHECK(wc_ecc_init(&peer) == 0 && wc_ecc_make_key_ex(&rng, 0, &peer, curve) == 0 && used() == 0);
  CHECK(wc_ecc_shared_secret(&hard, &peer, ours, &our_len) == 0 && used() == cores);
  CHECK(wc_ecc_shared_secret(&soft, &peer, right, &right_len) == 0);
  CHECK(our_len == right_len && memcmp(ours, right, our_len) == 0);

  if (has_troubles && cores) {
    static const byte zeros[] = {0x30, 6, 2, 1, 0, 2, 1, 0};
    CHECK(ecdsa_verdict(ALL(zeros), message, 32, &hard) == 0 && ecdsa_verdict(ALL(zeros), message, 32, &soft) <= 0);
    CHECK(ecdsa_verdict(other, other_len, message, 19, &hard) == BAD_FUNC_ARG);
    len = sizeof signature;
    UNDER_EACH_TROUBLE(cores, kind) {
      CHECK(ecdsa_verdict(other, other_len, message, 20, &hard) == error_for(kind));
      CHECK(wc_ecc_shared_secret(&hard, &peer, ours, &our_len) == error_for(kind));
      CHECK(wc_ecc_sign_hash(message, 32, signature, &len, &rng, &hard) == error_for(kind));
    }
    UNDER_EACH_TROUBLE(HASH, kind) CHECK(wc_ecc_sign_hash(message, 32, signature, &len, &rng, &hard) == error_for(kind));
    rng_fails = 1;
    CHECK(wc_ecc_sign_hash(message, 32, signature, &len, &rng, &hard) == RNG_FAILURE_E);
    rng_fails = 0;
    CHECK(mp_add_d(peer.pubkey.y, 1, peer.pubkey.y) == 0 && wc_ecc_shared_secret(&hard, &peer, ours, &our_len) == IS_POINT_E);

    used();
    other_len = sizeof other;
    CHECK(wc_ecc_set_deterministic(&hard, 1) == 0 && wc_ecc_sign_hash(message, 32, signature, &len, &rng, &hard) == 0);
    CHECK(wc_ecc_set_deterministic(&soft, 1) == 0 && wc_ecc_sign_hash(message, 32, other, &other_len, &rng, &soft) == 0);
    CHECK(len == other_len && memcmp(signature, other, len) == 0 && !(used() & cores));
    UNDER_EACH_TROUBLE(cores, kind) CHECK(wc_ecc_make_key_ex(&rng, 0, &hard, curve) == error_for(kind));
  }
  used();
  wc_ecc_free(&hard), wc_ecc_free(&soft), wc_ecc_free(&peer);
}

/* ---- X25519 and Ed25519 ---- */

static void x25519(void) {
  byte ours[32], right[32], zero[32] = {0};
  curve25519_key hard, soft;
  word32 len = 32;

  CHECK(wc_curve25519_init_ex(&hard, NULL, HARD) == 0 && wc_curve25519_make_key(&rng, 32, &hard) == 0);
  CHECK(used() == CURVES && (hard.k[0] & 7) == 0 && hard.k[31] >> 6 == 1);
  CHECK(wc_curve25519_init(&soft) == 0 && wc_curve25519_make_key(&rng, 32, &soft) == 0);
  for (int order = 0; order < 2; order++) {
    CHECK(wc_curve25519_shared_secret_ex(&soft, &hard, right, &len, order) == 0 && used() == 0);
    CHECK(wc_curve25519_shared_secret_ex(&hard, &soft, ours, &len, order) == 0 && used() == CURVES);
    CHECK(len == 32 && memcmp(ours, right, 32) == 0);
  }
  UNDER_EACH_TROUBLE(CURVES, kind) CHECK(wc_curve25519_shared_secret(&hard, &soft, ours, &len) == error_for(kind));
  CHECK(wc_curve25519_import_public(ALL(zero), &soft) == 0);
  CHECK(!CURVES || wc_curve25519_shared_secret(&hard, &soft, ours, &len) == ECC_OUT_OF_RANGE_E);
  used();
}

static int eddsa_verdict(const byte *signature, word32 message_len, ed25519_key *key) {
  int valid = 0;
  const int error = wc_ed25519_verify_msg(signature, 64, message, message_len, &valid, key);
  CHECK((error == 0) == valid);
  return error;
}

static void ed25519(void) {
  const unsigned cores = CURVES ? CURVES | HASH : 0;
  byte ours[64], right[64], derived[32];
  ed25519_key hard, soft;
  word32 len = 64;

  CHECK(wc_ed25519_init_ex(&hard, NULL, HARD) == 0 && wc_ed25519_make_key(&rng, 32, &hard) == 0 && used() == cores);
  CHECK(wc_ed25519_init(&soft) == 0 && wc_ed25519_import_private_key(hard.k, 32, hard.p, 32, &soft) == 0);
  CHECK(wc_ed25519_make_public(&soft, ALL(derived)) == 0 && memcmp(derived, hard.p, 32) == 0);
  CHECK(wc_ed25519_sign_msg(message, 300, right, &len, &soft) == 0 && used() == 0);
  CHECK(wc_ed25519_sign_msg(message, 300, ours, &len, &hard) == 0 && used() == cores && memcmp(ours, right, 64) == 0);
  CHECK(eddsa_verdict(right, 300, &hard) == 0 && used() == cores);
  CHECK(eddsa_verdict(right, 299, &hard) == SIG_VERIFY_E && eddsa_verdict(right, 299, &soft) == SIG_VERIFY_E);
  UNDER_EACH_TROUBLE(CURVES, kind) {
    CHECK(eddsa_verdict(right, 300, &hard) == error_for(kind));
    CHECK(wc_ed25519_sign_msg(message, 300, ours, &len, &hard) == error_for(kind));
  }
  right[63] |= 0x10, right[62] |= 1; /* S is above the order. */
  CHECK(eddsa_verdict(right, 300, &hard) < 0 && eddsa_verdict(right, 300, &soft) < 0);

  used(); /* A context is wolfSSL's business, though its hash may go to the core. */
  CHECK(wc_ed25519ctx_sign_msg(message, 9, right, &len, &soft, message, 5) == 0);
  CHECK(wc_ed25519ctx_sign_msg(message, 9, ours, &len, &hard, message, 5) == 0 && memcmp(ours, right, 64) == 0);
  CHECK(!(used() & CURVES));
  wc_ed25519_free(&hard), wc_ed25519_free(&soft);
}

int main(void) {
  CHECK(wolfCrypt_Init() == 0 && sys_wolfssl_register(DEVICE, HARD) == WC_HW_E);
  open_rig();
  CHECK(sys_wolfssl_register(DEVICE, INVALID_DEVID) == BAD_FUNC_ARG && sys_wolfssl_register(DEVICE, HARD) == 0);
  CHECK(wc_CryptoCb_RegisterDevice(SEEDED, seeded_random, NULL) == 0 && wc_InitRng_ex(&rng, NULL, SEEDED) == 0);

  hashes();
  rsa(1024, VERIFIER, SIGNER);
  rsa(2048, LONG_VERIFIER, 0);
  weierstrass(ECC_SECP256R1, CURVES, 1);
  weierstrass(ECC_SECP384R1, CURVES, 0);
  weierstrass(ECC_SECP521R1, 0, 0);
  weierstrass(ECC_SECP224R1, 0, 0);
  x25519();
  ed25519();

  wc_FreeRng(&rng);
  wc_ecc_fp_free();
  CHECK(wolfCrypt_Cleanup() == 0);
  return close_rig();
}
