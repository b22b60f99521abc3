# SPDX-License-Identifier: Apache-2.0
"""One flipped bit anywhere in the core during `private`, as a glitch or a cosmic ray would cause."""

import re
from collections import Counter
from math import gcd
from random import Random

import pytest

from coprime import Rsa
from coprime.bundle import hardware_of
from coprime.checks.faults import FORBIDDEN, Trial, campaign, check_faults
from coprime.model.frames import join_words
from coprime.sim.upsets import Flip, Upsets
from tests.cores.rsa.builds import SMALL, TinyRsa, prime, private_key
from tests.support import ROOT, planted

QUICK = TinyRsa(bits=48, lanes=6)
"""The same RTL with a short program time, and with products of half size that loop."""
PRIVATE = QUICK.command("private")


@pytest.fixture(scope="module")
def upsets():
    return Upsets(QUICK, hardware_of(QUICK))


def job(**changes):
    rng = Random(0)
    key, _ = private_key(prime(rng, 24), prime(rng, 24), 65537)
    return {**key, "x": rng.randrange(key["n"]), **changes}


def is_twin(site):
    return re.search(r"u_twin|u_copy|copy_q|\.twin", site.name)


def test_a_campaign_finds_nothing_that_the_promise_forbids():
    assert QUICK.plan.half.loops
    [(name, counts)] = check_faults(QUICK, hardware_of(QUICK), 500).items()
    assert name == "private" and sum(counts.values()) == 500
    assert counts["refused"] > 100 and counts["right"] > 50


def test_synthesis_keeps_a_twin_for_each_bit_of_the_guarded_registers(upsets):
    """A flip in a twin changes nothing but the comparison, so the answer is refused only if that is there."""
    trial = Trial(QUICK, upsets, PRIVATE, job())
    twins = [site for site in upsets.sites if is_twin(site)]
    guarded = sum(path.read_text().count("  cp_rsa_state #") for path in (ROOT / "src").rglob("cp_rsa_*.sv"))
    assert len(twins) == guarded + 1 > 20
    moment = trial.usual.first_out - 60
    flips = [Flip(moment, site, 0, bit) for site in twins for bit in range(site.bits)]
    unseen = [str(flip) for flip, effect, _ in trial.effects(flips) if effect != "refused"]
    assert not unseen


def flips_of_x(upsets, trial):
    """Early in the work, when x has passed its range check and has not yet been used."""
    [memory] = [site for site in upsets.sites if "u_registers" in site.name and site.words > 1]
    return [
        Flip(trial.usual.last_in + 150, memory, QUICK.plan.register_file.bases["x"], bit) for bit in range(8)
    ]


def test_a_flipped_bit_of_the_stored_x_is_refused(upsets):
    trial = Trial(QUICK, upsets, PRIVATE, job())
    assert {effect for _, effect, _ in trial.effects(flips_of_x(upsets, trial))} == {"refused"}


@pytest.mark.slow
def test_without_parity_that_flip_gets_another_message_signed():
    hardware = planted(hardware_of(QUICK), "cp_rsa_datapath", "(damaged || ^checked_q)", "1'b0")
    upsets = Upsets(QUICK, hardware)
    trial = Trial(QUICK, upsets, PRIVATE, job())
    assert {effect for _, effect, _ in trial.effects(flips_of_x(upsets, trial))} == {"wrong"}


@pytest.mark.slow
def test_without_the_twins_the_campaign_finds_wrong_answers():
    hardware = planted(hardware_of(QUICK), "cp_guarded", "q != twin", "1'b0")
    effects = Counter(effect for _, effect, _ in campaign(QUICK, Upsets(QUICK, hardware), PRIVATE, 3000, 0))
    assert effects["wrong"] > 5


@pytest.mark.slow
def test_without_the_check_a_flip_gives_away_the_key():
    hardware = planted(hardware_of(QUICK), "cp_rsa_sequencer", "fault || op == OP_CONFIRM", "1'b0")
    upsets, operands = Upsets(QUICK, hardware), job()
    trial, n = Trial(QUICK, upsets, PRIVATE, operands), operands["n"]
    [memory] = [site for site in upsets.sites if "u_registers" in site.name and site.words > 1]
    moments = range(trial.usual.last_in + 200, trial.usual.first_out, 97)
    flips = [Flip(moment, memory, QUICK.plan.register_file.bases["work"], 1) for moment in moments]
    signatures = {
        join_words(reply.beats, 32) for _, effect, reply in trial.effects(flips) if effect == "wrong"
    }
    assert {operands["p"], operands["q"]} <= {gcd(pow(r, 65537, n) - operands["x"], n) for r in signatures}


@pytest.mark.slow
@pytest.mark.parametrize("changes", [{}, {"dp": 5}], ids=["a sound key", "a corrupt key"])
def test_every_bit_of_the_control_in_every_cycle_from_the_last_check_to_the_wipe(upsets, changes):
    """Here a flip has the least time to be seen. Of a wide register, bit 0 stands for the rest."""
    trial = Trial(QUICK, upsets, PRIVATE, job(**changes))
    moments = range(trial.usual.first_out - 60, trial.usual.last_out + 4)
    registers = [site for site in upsets.sites if site.words == 1 and not is_twin(site)]
    bits = [(site, bit) for site in registers for bit in range(1 if 16 <= site.bits <= 42 else site.bits)]
    found = trial.effects([Flip(moment, site, 0, bit) for moment in moments for site, bit in bits])
    assert not [f"{flip}: {effect}" for flip, effect, _ in found if effect in FORBIDDEN]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("row", "spec", "count"),
    [
        ("`--bits 261 --lanes 8 --dsp 27x27`", SMALL, 5000),
        ("`--preset rsa2048`", Rsa.from_preset("rsa2048"), 500),
    ],
    ids=["small", "rsa2048"],
)
def test_the_counts_on_the_security_page(row, spec, count):
    counts = check_faults(spec, hardware_of(spec), count)["private"]
    cells = " | ".join(f"{each:,}" for each in (count, *counts.values()))
    assert f"| `rsa` {row} | `private` | {cells} |" in (ROOT / "docs" / "security.md").read_text()
