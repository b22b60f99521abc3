# SPDX-License-Identifier: Apache-2.0
"""The driver refuses what it doubts: forgeries, weak nonces, and answers that may not be the call's own."""

from itertools import product
from random import Random

import pytest

from coprime import Ecc, Gfdiv, NttEngine
from coprime.cores.ecc import corners
from tests.bus.machine import HERE, REGISTER_BUSES, build_program, c_array, c_integer, c_main, run_program
from tests.support import tally, tool

TINY_CURVE = Ecc(**Ecc.examples[0])


def interfere(folder, spec, bus, calls, poll_cycles=0, flip_step=1):
    """Returns how many accesses the call has."""
    (folder / "calls.h").write_text(
        f"#define POLL_CYCLES {poll_cycles}\n#define FLIP_STEP {flip_step}\n{calls}"
    )
    program = build_program(folder, spec, bus, (HERE / "interference.c").read_text())
    return int(tool(folder, program).split()[0])


DIVISIONS = """
#define OWN_RESULT %s
static uint8_t own_results[7];
static const uint8_t a[] = {0x0c, 0x47, 0xa1, 0x5e, 0xc2, 0xe7, 0x9b}, b[] = {%d}, six[] = {6}, three[] = {3};
static core_result own_call(core_device *device) {
  return core_divide(device, ALL(a), ALL(b), ALL(own_results));
}
static core_result other_start(core_device *device) {
  return core_divide_start(device, ALL(six), ALL(three));
}
static void other_finish(core_device *device) {
  uint8_t r[1] = {0};
  const core_result result = core_divide_finish(device, ALL(r));
  CHECK(result == CORE_OK ? r[0] == 2 : result == CORE_BUS_ERROR && r[0] == 0);
}
"""


@pytest.mark.parametrize(("result", "divisor"), [("CORE_OK", 7), ("CORE_DIVIDE_BY_ZERO", 0)])
@pytest.mark.parametrize(
    "bus", [pytest.param(bus, marks=[pytest.mark.slow] * (bus != "apb")) for bus in REGISTER_BUSES]
)
def test_nothing_at_any_access_gives_a_wrong_quotient_or_hides_a_status(tmp_path, bus, result, divisor):
    calls = DIVISIONS % (result, divisor)
    assert interfere(tmp_path, Gfdiv(poly="52,3,0", digit=1), bus, calls, poll_cycles=40) > 10


def test_nothing_at_any_access_makes_a_bad_signature_good(tmp_path):
    verify, rng = TINY_CURVE.command("verify"), Random(1)
    drawn = [verify.random_operands(rng) for _ in range(20)]
    bad, good = (next(each for each in drawn if verify.reference(each).values["valid"] == v) for v in (0, 1))
    calls = "".join(
        c_integer(f"{kind}_{name}", each[name])
        for kind, each in (("bad", bad), ("good", good))
        for name in each
    )
    calls += """
      #define OWN_RESULT CORE_BAD_SIGNATURE
      #define SIGNED(v) ALL(v##_x), ALL(v##_y), ALL(v##_z), ALL(v##_r), ALL(v##_s)
      static uint8_t own_results[1];
      static core_result own_call(core_device *device) { return core_verify(device, SIGNED(bad)); }
      static core_result other_start(core_device *device) { return core_verify_start(device, SIGNED(good)); }
      static void other_finish(core_device *device) {
        const core_result result = core_verify_finish(device);
        CHECK(result == CORE_OK || result == CORE_BUS_ERROR);
      }
    """
    assert interfere(tmp_path, TINY_CURVE, "wishbone", calls, poll_cycles=verify.cycle_limit // 3) > 10


def test_nor_does_it_change_a_message_that_is_sent_in_pieces(tmp_path, monkeypatch):
    calls = """
      #define OWN_RESULT CORE_OK
      static struct { uint8_t total[2], run[5]; } own_results;
      static const uint8_t salt[] = {1, 2, 3}, key[] = {4, 5, 6, 7, 8}, piece[70] = {9, 10, 11, [69] = 12};
      static core_result own_call(core_device *device) {
        core_result result = core_count_begin(device, 5, ALL(salt), ALL(key), NULL, 0);
        for (int i = 0; i < 2 && result == CORE_OK; i++) result = core_stream_update(device, ALL(piece));
        return result ? result : core_count_finish(device, ALL(own_results.total), ALL(own_results.run));
      }
      static core_result other_start(core_device *device) {
        return core_count_begin(device, 5, ALL(salt), ALL(key), NULL, 0);
      }
      static void other_finish(core_device *device) {
        uint8_t total[2] = {0}, run[5];
        const core_result result = core_count_finish(device, ALL(total), ALL(run));
        CHECK(result == CORE_OK ? total[0] == 36 && total[1] == 0 : result == CORE_BUS_ERROR);
      }
    """
    assert interfere(tmp_path, tally(monkeypatch), "axi4-lite", calls, flip_step=4) > 40


@pytest.mark.slow
def test_nor_an_answer_of_several_pages(tmp_path):
    calls = """
      #define OWN_RESULT CORE_OK
      static core_coefficient own_results[256];
      static const core_coefficient a[256] = {1, 2, 3, [255] = 4}, one[256] = {1};
      static core_result own_call(core_device *device) {
        return core_forward(device, ALL(a), ALL(own_results));
      }
      static core_result other_start(core_device *device) { return core_forward_start(device, ALL(one)); }
      static void other_finish(core_device *device) {
        core_coefficient r[256];
        const core_result result = core_forward_finish(device, ALL(r));
        CHECK(result == CORE_OK ? r[0] == 1 && r[254] == 1 && r[255] == 0 : result == CORE_BUS_ERROR);
      }
    """
    assert interfere(tmp_path, NttEngine.from_preset("ml-kem"), "wishbone", calls, 100, flip_step=11) > 256


def test_signing_tells_a_bad_key_from_a_nonce_to_draw_again(tmp_path):
    """Every key and nonce on the curve, and one past each end. Some make r or s zero."""
    sign, order, z = TINY_CURVE.command("sign"), TINY_CURVE.command().domain.order, 5
    body = f"""
      for (uint8_t d = 0; d <= {order}; d++) {{
        for (uint8_t k = 0, z = {z}, r = 0, s = 0; k <= {order}; k++) {{
          const core_result result = core_sign_with_nonce(&device, &d, 1, &k, 1, &z, 1, &r, 1, &s, 1);
          printf("%s\\n", result == CORE_OK ? "ok" : result == CORE_BAD_NONCE ? "nonce" : "key");
          CHECK(result == CORE_OK || result == CORE_BAD_NONCE || result == CORE_BAD_OPERAND);
        }}
      }}
    """
    found = run_program(tmp_path, TINY_CURVE, "wishbone", c_main(body)).split()
    zeros = 0
    for (d, k), answer in zip(product(range(order + 1), repeat=2), found, strict=True):
        is_refused = bool(sign.reference({"d": d, "k": k, "z": z}).status)
        zeros += is_refused and 0 < d < order and 0 < k < order
        assert answer == ("key" if d % order == 0 else "nonce" if is_refused or k == d else "ok")
    assert zeros


def test_short_digests_and_weak_nonces_are_refused_before_anything_is_sent(tmp_path):
    """The checks are the driver's, so a stand-in for the registers will do."""
    spec = Ecc(curve="p256")
    x, y = corners.random_point(spec.command().domain, Random(0))
    numbers = {
        "x": x,
        "y": y,
        "d": 3 << 250,
        "k": 5 << 249,
        "padded": 0xDEADBEEF << 160,
        "order": spec.command().domain.order,
    }
    program = f"""
      #include "core.h"
      #include "machine.h"
      {"".join(c_integer(name, value, 32) for name, value in numbers.items())}
      {c_integer("longer_d", numbers["d"], 40)}{c_array("z", bytes(range(1, 33)))}
      int main(void) {{
        uint32_t window[64] = {{CORE_CORE_ID, CORE_OPTIONS_ID}};
        uint8_t r[32], s[32];
        core_device device;
        CHECK(core_init(&device, (uintptr_t)window) == CORE_OK);
        device.timeout = 1; /* So a call that passes its checks times out. */
        #define SIGN(...) core_sign_with_nonce(&device, __VA_ARGS__, ALL(r), ALL(s))
        for (size_t len = 0; len <= 32; len++) {{
          const core_result wanted = len < 20 ? CORE_BAD_LENGTH : CORE_TIMEOUT;
          CHECK(core_verify(&device, ALL(x), ALL(y), z, len, ALL(x), ALL(x)) == wanted);
          CHECK(core_verify_start(&device, ALL(x), ALL(y), z, len, ALL(x), ALL(x)) == wanted);
          CHECK(core_verify(&device, ALL(x), ALL(y), NULL, len, ALL(x), ALL(x)) == CORE_BAD_LENGTH);
          CHECK(SIGN(ALL(d), ALL(k), z, len) == wanted && SIGN(ALL(d), ALL(k), NULL, len) == CORE_BAD_LENGTH);
          CHECK(SIGN(ALL(d), k, len, ALL(z)) == (len < 32 ? CORE_BAD_LENGTH : CORE_TIMEOUT));
        }}
        CHECK(core_verify(&device, ALL(x), ALL(y), ALL(z), x, 0, ALL(x)) == CORE_BAD_LENGTH);
        CHECK(core_base(&device, NULL, 0, ALL(r), ALL(s)) == CORE_BAD_LENGTH);
        CHECK(SIGN(ALL(d), ALL(d), ALL(z)) == CORE_BAD_NONCE);
        CHECK(SIGN(ALL(d), ALL(longer_d), ALL(z)) == CORE_BAD_NONCE);
        CHECK(SIGN(ALL(d), ALL(padded), ALL(z)) == CORE_BAD_NONCE);
        CHECK(SIGN(ALL(d), ALL(order), ALL(z)) == CORE_BAD_NONCE);
        CHECK(SIGN(ALL(order), ALL(order), ALL(z)) == CORE_BAD_OPERAND);
      }}
    """
    run_program(tmp_path, spec, None, program)
