/* SPDX-License-Identifier: Apache-2.0
 *
 * Reading DER. No key or signature has an element of 64 KiB, so none is taken.
 */
#include "der.h"

#include "integers.h"

CP_INLINE int cp_der_set(coprime_bytes *to, const uint8_t *data, size_t len) {
  to->data = data;
  to->len = len;
  return 1;
}

CP_PRIVATE int cp_der_take(coprime_bytes *der, uint8_t tag, coprime_bytes *contents) {
  const uint8_t *const at = der->data;
  if (der->len < 2 || at[0] != tag) return 0;

  size_t head = 2, len = at[1];
  if (len >= 0x80) {
    head += len - 0x80;
    if (head < 3 || head > 4 || head > der->len) return 0;
    len = head == 3 ? at[2] : (size_t)at[2] << 8 | at[3];
    if (len < (head == 3 ? 0x80u : 0x100u)) return 0; /* A shorter form would have held it. */
  }
  if (len > der->len - head) return 0;
  cp_der_set(der, at + head + len, der->len - head - len);
  return cp_der_set(contents, at + head, len);
}

CP_PRIVATE int cp_der_natural(coprime_bytes *der, coprime_bytes *value) {
  coprime_bytes rest = {der->data, der->len}, found;
  if (!cp_der_take(&rest, CP_DER_INTEGER, &found) || found.len == 0 || found.data[0] >= 0x80) return 0;
  const size_t zero = found.len > 1 && found.data[0] == 0;
  if (zero && found.data[1] < 0x80) return 0;
  cp_der_set(der, rest.data, rest.len);
  return cp_der_set(value, found.data + zero, found.len - zero);
}

CP_PRIVATE int cp_der_bytes(coprime_bytes *der, coprime_bytes *bytes) {
  coprime_bytes rest = {der->data, der->len}, found;
  if (!cp_der_take(&rest, CP_DER_BIT_STRING, &found) || found.len == 0 || found.data[0] != 0) return 0;
  cp_der_set(der, rest.data, rest.len);
  return cp_der_set(bytes, found.data + 1, found.len - 1);
}

CP_PRIVATE int cp_der_expect(coprime_bytes *der, uint8_t tag, const uint8_t *contents, size_t len) {
  coprime_bytes rest = {der->data, der->len}, found;
  if (!cp_der_take(&rest, tag, &found) || found.len != len || !cp_is_equal(found.data, len, contents, len)) return 0;
  return cp_der_set(der, rest.data, rest.len);
}

CP_PRIVATE int cp_der_unwrap(const uint8_t *der, size_t len, cp_wrapped_key *wrapped) {
  coprime_bytes whole = {der, len}, fields, version, ignored;

  if (!cp_der_take(&whole, CP_DER_SEQUENCE, &fields) || whole.len != 0) return 0;
  const int has_version = cp_der_natural(&fields, &version);
  wrapped->is_secret = 0;
  if (!cp_der_take(&fields, CP_DER_SEQUENCE, &wrapped->algorithm)) {
    cp_der_set(&wrapped->algorithm, NULL, 0);
    return cp_der_set(&wrapped->key, der, len);
  }
  if (!has_version) return cp_der_bytes(&fields, &wrapped->key) && fields.len == 0;

  wrapped->is_secret = 1;
  if (version.len != 1 || version.data[0] > 1 || !cp_der_take(&fields, CP_DER_OCTET_STRING, &wrapped->key)) return 0;
  cp_der_take(&fields, CP_DER_EXPLICIT, &ignored);        /* Its attributes */
  if (version.data[0]) cp_der_take(&fields, 0x81, &ignored); /* Its public key */
  return fields.len == 0;
}
