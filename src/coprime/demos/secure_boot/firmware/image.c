/* SPDX-License-Identifier: Apache-2.0
 *
 * MCUboot's format, little-endian ("Image format" in its design document), is, in order:
 *
 *   header     magic (4 bytes), load address (4), the header's size (2), the protected area's (2), the body's (4),
 *              flags (4), version (8), and padding
 *   body
 *   protected  an area that may be absent. The signature covers everything up to its end
 *   the rest   an area with the digest, the key or its hash, and the signature
 *
 * An area is a magic (2 bytes), its whole size (2), and records: each a type (2), a length (2) and a value.
 * Lengths are never added. Each is taken off what is left of its span, so none can wrap around.
 */
#include "image.h"

#define IMAGE_MAGIC 0x96f3b83du

enum { LEAST_HEADER = 32, PROTECTED_MAGIC = 0x6908, REST_MAGIC = 0x6907, TLV_KEY_HASH = 0x01, TLV_KEY = 0x02 };
enum { TLV_PURE = 0x25 };
enum { ENCRYPTED = 0x04 | 0x08, NOT_BOOTABLE = 0x10 };
enum { DER_INTEGER = 0x02, DER_SEQUENCE = 0x30 };

static const char outside[] = "a length in it points outside the flash";
static const char damaged[] = "its records (TLVs) are damaged, or not where its header says";

/* Moves the first `size` bytes of `rest` to `part`. Returns 0 if there are not so many. */
static int take(span *rest, size_t size, span *part) {
  if (size > rest->size) return 0;
  part->data = rest->data;
  part->size = size;
  rest->data += size;
  rest->size -= size;
  return 1;
}

static uint32_t number_at(span bytes, size_t offset, size_t size) {
  uint32_t value = 0;
  while (size--) value = value << 8 | bytes.data[offset + size];
  return value;
}

static void clear(image *found) {
  const span absent = {NULL, 0};
  found->covered = found->signature = found->digest = found->key = found->key_hash = absent;
}

const char *read_detached(span slot, image *found) {
  span lengths;

  clear(found);
  const int fits = take(&slot, 8, &lengths) && take(&slot, number_at(lengths, 0, 4), &found->covered) &&
                   take(&slot, number_at(lengths, 4, 4), &found->signature);
  return fits ? NULL : outside;
}

/* Takes an area off `rest`, and gives its records. */
static const char *take_area(span *rest, uint32_t magic, span *records) {
  span head;

  if (!take(rest, 4, &head)) return outside;
  if (number_at(head, 0, 2) != magic || number_at(head, 2, 2) < 4) return damaged;
  return take(rest, number_at(head, 2, 2) - 4, records) ? NULL : outside;
}

/* No signature covers these records, so there must be just the three that the boot needs. */
static const char *read_records(span records, uint32_t digest_type, uint32_t signature_type, image *found) {
  span pure = {NULL, 0}; /* It says that Ed25519 signs the image itself. The ROM knows, and does not ask it. */
  while (records.size) {
    span head, value, *part = NULL;
    if (!take(&records, 4, &head) || !take(&records, number_at(head, 2, 2), &value)) return damaged;
    const uint32_t type = number_at(head, 0, 2);
    if (type == digest_type) part = &found->digest;
    if (type == signature_type) part = &found->signature;
    if (type == TLV_KEY) part = &found->key;
    if (type == TLV_KEY_HASH) part = &found->key_hash;
    if (type == TLV_PURE && signature_type == TLV_ED25519 && is_same(value, (const uint8_t *)"\1", 1)) part = &pure;
    if (!part) return "it has a record (TLV) for another kind of key or hash, or of an unknown type";
    if (part->data) return "it has a record (TLV) twice";
    *part = value;
  }
  if (!found->signature.data) return "it has no signature";
  return found->digest.data && !found->key.data != !found->key_hash.data ? NULL : damaged;
}

const char *read_mcuboot(span slot, uint32_t digest_type, uint32_t signature_type, image *found) {
  span rest = slot, header, body, records;
  const char *cause;

  clear(found);
  if (slot.size < LEAST_HEADER || number_at(slot, 0, 4) != IMAGE_MAGIC || number_at(slot, 8, 2) < LEAST_HEADER) {
    return "it does not start with the header of a little-endian MCUboot image";
  }
  if (!take(&rest, number_at(slot, 8, 2), &header) || !take(&rest, number_at(header, 12, 4), &body)) return outside;
  if (number_at(header, 16, 4) & ENCRYPTED) return "it is marked as encrypted, and this ROM cannot decrypt";
  if (number_at(header, 16, 4) & NOT_BOOTABLE) return "it is marked as not bootable";

  const uint32_t protected_size = number_at(header, 10, 2);
  if (protected_size) {
    if ((cause = take_area(&rest, PROTECTED_MAGIC, &records))) return cause;
    if (records.size + 4 != protected_size) return damaged;
  }
  found->covered.data = slot.data;
  found->covered.size = slot.size - rest.size;
  if ((cause = take_area(&rest, REST_MAGIC, &records))) return cause;
  return read_records(records, digest_type, signature_type, found);
}

span without_padding(span signature) {
  while (signature.size > 2 && signature.size - 2 > signature.data[1] && signature.data[signature.size - 1] == 0) {
    signature.size--;
  }
  return signature;
}

static int take_element(span *rest, uint8_t tag, span *contents) {
  span head;
  return take(rest, 2, &head) && head.data[0] == tag && head.data[1] < 0x80 && take(rest, head.data[1], contents);
}

static int take_unsigned(span *rest, span *value) {
  span zero;

  if (!take_element(rest, DER_INTEGER, value) || value->size == 0 || value->data[0] >= 0x80) return 0;
  return value->data[0] != 0 || (take(value, 1, &zero) && (value->size == 0 || value->data[0] >= 0x80));
}

int read_halves(span signature, span *r, span *s) {
  span pair;
  return take_element(&signature, DER_SEQUENCE, &pair) && signature.size == 0 && take_unsigned(&pair, r) &&
         take_unsigned(&pair, s) && pair.size == 0;
}

int is_same(span first, const uint8_t *second, size_t size) {
  if (first.size != size) return 0;
  while (size && first.data[size - 1] == second[size - 1]) size--;
  return size == 0;
}
