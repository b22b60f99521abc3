# SPDX-License-Identifier: Apache-2.0
"""One flipped bit in the datapath during `private`, as a glitch or a cosmic ray would cause."""

from collections import Counter
from math import gcd
from random import Random

from coprime import Status
from coprime.bundle import hardware_of
from coprime.sim.ports import Ports
from tests.cores.rsa.builds import SMALL, prime, private_key
from tests.support import planted

FRAMES = 200
STRIDE = 71
SITES = ("accumulator", "register", "m", "partial sum", "result")

# In frame i > 0, a bit flips at site i mod 5, in word number i * STRIDE of those that pass there.
UPSET = f"""
  logic [31:0] frame_q, age_q;
  logic was_wiping_q;
  logic [WORD-1:0] flip[5];
  always_ff @(posedge clk) begin
    was_wiping_q <= wiping;
    frame_q <= rst ? -1 : frame_q + 32'(was_wiping_q && !wiping);
    age_q <= wiping ? 0 : age_q + 32'(frame_q % 5 == 4 ? write : product_valid);
  end
  for (genvar i = 0; i < 5; i++) begin : g_flip
    assign flip[i] = WORD'(frame_q % 5 == i && age_q == frame_q * {STRIDE} - 1) << frame_q % WORD;
  end
"""


def upset_hardware():
    hardware = hardware_of(SMALL)
    for good, bad in (
        (".a(acc), .b(source)", ".a(acc ^ flip[0]), .b(source ^ flip[1])"),
        (".m, .t(partial)", ".m(m ^ flip[2]), .t(partial ^ flip[3])"),
        ("= product | sum;", "= (product | sum) ^ flip[4];"),
        ("write_m, unused;", "write_m, unused;" + UPSET),
        ("!rst && in_range && write", "1'b0 && write"),  # A fault may break the bounds.
    ):
        hardware = planted(hardware, "cp_rsa_datapath", good, bad)
    return hardware


def signatures(hardware, operands):
    command = SMALL.command_for(operands)
    with Ports(SMALL, simulator="verilator", hardware=hardware) as ports:
        for _ in range(FRAMES):
            ports.queue(command.encode(operands))
        answers = list(ports.drain())
    assert len({answer.total_cycles for answer in answers}) == 1
    return [(each.frame.status, command.decode(operands, each.frame.beats)["r"]) for each in answers]


def job():
    rng = Random(0)
    key, d = private_key(prime(rng, 129), prime(rng, 130), 65537)
    x = rng.randrange(key["n"])
    return {**key, "x": x}, pow(x, d, key["n"])


def test_a_flipped_bit_gives_fault_and_zeros_or_else_changes_nothing():
    operands, right = job()
    outcomes = signatures(upset_hardware(), operands)
    assert outcomes[0] == (Status.OK, right)
    assert set(outcomes) == {(Status.OK, right), (Status.FAULT, 0)}
    caught = Counter(SITES[i % 5] for i, (status, _) in enumerate(outcomes) if status == Status.FAULT)
    assert all(caught[site] >= 10 for site in SITES), caught


def test_without_the_check_the_same_faults_give_away_the_key():
    operands, _ = job()
    unchecked = planted(upset_hardware(), "cp_rsa_sequencer", "fault <= 1'b1", "fault <= 1'b0")
    n, x = operands["n"], operands["x"]
    factors = {gcd(pow(r, 65537, n) - x, n) for _, r in signatures(unchecked, operands)}
    assert {operands["p"], operands["q"]} <= factors
