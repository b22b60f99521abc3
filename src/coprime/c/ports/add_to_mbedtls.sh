#!/bin/sh
# SPDX-License-Identifier: Apache-2.0
#
#   sh add_to_mbedtls.sh FOLDER
#
# Makes the source of Mbed TLS 3.6 in FOLDER call this bundle's PSA driver first. Its own generator does that for
# few entry points, so this adds a line at the top of each wrapper, and a member to the union of hash contexts.
# Each added line ends in /* coprime */. A second run replaces them. Unless every place is found, no file is changed.
set -eu

fail() {
  echo "add_to_mbedtls.sh: $1" >&2
  exit 1
}

[ $# -eq 1 ] || fail "name the folder of Mbed TLS's source"
cd -- "$1" 2>/dev/null || fail "that folder cannot be entered"
grep -qs 'MBEDTLS_VERSION_STRING  *"3\.6\.' include/mbedtls/build_info.h || fail "that folder is not Mbed TLS 3.6"

program='
function add(line) { print line " /* coprime */"; added++ }
function first(call, then) {
  return "{ psa_status_t tried = " call "; " then "if (tried != PSA_ERROR_NOT_SUPPORTED) return tried; }"
}
function ours(operation, steps) { return "if (" operation "->id == BUNDLE_PSA_DRIVER_ID) { " steps "; }" }
BEGIN {
  key = "attributes, key_buffer, key_buffer_size, "
  context = "&operation->ctx.coprime_ctx"
  top["sign_hash"] = first("bundle_psa_sign_hash(" key "alg, hash, hash_length, signature, signature_size, signature_length)")
  top["verify_hash"] = first("bundle_psa_verify_hash(" key "alg, hash, hash_length, signature, signature_length)")
  top["key_agreement"] = first("bundle_psa_key_agreement(" key "alg, peer_key, peer_key_length, shared_secret, shared_secret_size, shared_secret_length)")
  top["generate_key"] = first("bundle_psa_generate_key(" key "key_buffer_length)")
  top["export_public_key"] = first("bundle_psa_export_public_key(" key "data, data_size, data_length)")
  top["hash_compute"] = first("bundle_psa_hash_compute(alg, input, input_length, hash, hash_size, hash_length)")
  top["hash_setup"] = first("bundle_psa_hash_setup(" context ", alg)", "if (tried == PSA_SUCCESS) operation->id = BUNDLE_PSA_DRIVER_ID; ")
  top["hash_clone"] = ours("source_operation", "target_operation->id = BUNDLE_PSA_DRIVER_ID; return bundle_psa_hash_clone(&source_operation->ctx.coprime_ctx, &target_operation->ctx.coprime_ctx)")
  top["hash_update"] = ours("operation", "return bundle_psa_hash_update(" context ", input, input_length)")
  top["hash_finish"] = ours("operation", "return bundle_psa_hash_finish(" context ", hash, hash_size, hash_length)")
  top["hash_abort"] = ours("operation", "return bundle_psa_hash_abort(" context ")")
}
/\/\* coprime \*\/$/ { next }
/^} psa_driver_hash_context_t;/ { add("    coprime_hashing coprime_ctx;") }
{ print }
/^#include "psa\/crypto_driver_common.h"/ { add("#include \"driver.h\"") }
/^\/\* BEGIN-driver headers/ { add("#include \"psa.h\"") }
/^(static inline )?psa_status_t psa_driver_wrapper_/ { name = $0; sub(/.*psa_driver_wrapper_/, "", name); sub(/\(.*/, "", name) }
/^\{/ { if (name in top) add("    " top[name]); name = "" }
END { exit added != wanted }
'

# Each file, with how many lines it gets. A checkout makes the two wrappers from templates, and a release has both.
templates=scripts/data_files/driver_templates
edited=
trap 'for file in $edited; do rm -f "$file.coprime"; done' EXIT
for entry in include/psa/crypto_driver_contexts_primitives.h:2 \
  library/psa_crypto_driver_wrappers.h:11 $templates/psa_crypto_driver_wrappers.h.jinja:11 \
  library/psa_crypto_driver_wrappers_no_static.c:2 $templates/psa_crypto_driver_wrappers_no_static.c.jinja:2; do
  file=${entry%:*}
  [ -f "$file" ] || continue
  edited="$edited $file"
  awk -v wanted="${entry#*:}" "$program" "$file" >"$file.coprime" || fail "$file is not as this script expects"
done
for part in primitives.h wrappers.h no_static.c; do
  case $edited in *$part*) ;; *) fail "that folder lacks the PSA driver wrappers" ;; esac
done
for file in $edited; do mv "$file.coprime" "$file"; done
# So that make does not find the wrappers older than their templates.
touch -c library/psa_crypto_driver_wrappers.h library/psa_crypto_driver_wrappers_no_static.c
