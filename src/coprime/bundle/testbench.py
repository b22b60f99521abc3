"""The self-checking testbench and its vectors."""

from itertools import islice
from random import Random

from coprime.bundle.rendering import memory_file, render
from coprime.cores.common.frames import Status
from coprime.cores.common.spec import Spec

_CYCLE_BUDGET = 40_000  # Keeps a run under an event-driven simulator short.
_MOST_OPERATIONS = 12


def testbench_files(spec: Spec, top: str) -> dict[str, str]:
    """`tb/tb.sv` and its two vector files: a random operation, a bad frame, then corner cases."""
    count = max(2, min(_MOST_OPERATIONS, _CYCLE_BUDGET // spec.cycle_limit))
    drawn = [spec.random_operands(Random(0)), *islice(spec.corner_cases(), count - 1)]
    exchanges = [(list(spec.encode(each)), spec.predict(each)) for each in map(spec.accept, drawn)]
    exchanges.insert(1, ([*exchanges[0][0], 0], spec.error_frame(Status.BAD_FRAME)))

    in_bits, out_bits = spec.input_layout.data_bits, spec.output_layout.data_bits
    sent = [(i == len(beats) - 1) << in_bits | beat for beats, _ in exchanges for i, beat in enumerate(beats)]
    expected = [
        (frame.status << 1 | (i == len(frame.beats) - 1)) << out_bits | beat
        for _, frame in exchanges
        for i, beat in enumerate(frame.beats)
    ]
    return {
        "tb/tb.sv": render("tb.sv", top=top, spec=spec, sent=len(sent), expected=len(expected)),
        f"{top}_tb_in.mem": memory_file(in_bits + 1, sent),
        f"{top}_tb_out.mem": memory_file(out_bits + 4, expected),
    }
