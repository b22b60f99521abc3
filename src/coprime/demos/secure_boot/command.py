# SPDX-License-Identifier: Apache-2.0
"""Boot a simulated RISC-V SoC whose ROM checks an image's signature with a core, through the C driver."""

import argparse
import hashlib
import re
from dataclasses import asdict, dataclass, replace
from typing import Any

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from coprime.demos.files import SAMPLE_MESSAGE, files_given
from coprime.demos.secure_boot.rom import MAX_IMAGE_BYTES, boot_rom, flash_contents, soc_for
from coprime.demos.secure_boot.schemes import Scheme, refuse_other_schemes, scheme_of
from coprime.errors import CheckError, InputError, excerpt
from coprime.inputs.arguments import whole_number
from coprime.inputs.keys import read_public_key
from coprime.inputs.signatures import read_signature
from coprime.inputs.text import read_bytes
from coprime.model.spec import Spec
from coprime.output import emit
from coprime.progress import activity
from coprime.schemes.rsa_key import RsaKey
from coprime.synth.routing import ECP5_25F
from coprime.system.compiling import toolchain_prefix
from coprime.system.soc import Soc, require_tools

_REPORT = re.compile(
    r"sha256: (\w+)\ndriver: (valid|invalid), (\d+) cycles\nsoftware: (valid|invalid), (\d+) cycles\n"
)
_CPU_DSPS = 4
# Generous bounds, past which the firmware has hung.
_CYCLES_A_BYTE, _CYCLES_A_PRODUCT, _OTHER_CYCLES = 300, 100, 1_000_000


@dataclass(frozen=True)
class Boot:
    """What the firmware reported. The cycles are from the SoC's timer."""

    valid: bool
    driver_cycles: int
    software_cycles: int
    uart: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the demo's options."""
    parser.add_argument(
        "--key", metavar="FILE", help="an RSA or P-256 key or certificate; default: a throwaway RSA-2048 key"
    )
    parser.add_argument("--message", metavar="IMAGE", help="the signed image, of up to 1 MiB")
    parser.add_argument("--signature", metavar="FILE", help="as `openssl dgst -sha256 -sign` writes it")
    parser.add_argument("--preset", help="a preset of the rsa or ecc core; default: a fast core for the key")
    parser.add_argument("--lanes", metavar="N", type=whole_number, help="the core's multipliers")
    parser.add_argument(
        "--route", action="store_true", help=f"also place and route the SoC for an {ECP5_25F.name}"
    )
    parser.set_defaults(config=None)
    parser.epilog = "It needs coprime[litex], Verilator and a RISC-V gcc. `make soc` fetches them."


def main(args: argparse.Namespace) -> int:
    """0 if the signature is valid and, with `--route`, the SoC fits; else 1."""
    if args.simulator == "cxxrtl":
        raise InputError("this demo runs millions of cycles, and only under --simulator verilator")
    scheme, image, signature = _inputs(args)
    if args.route:
        scheme = replace(scheme, spec=_fitted(scheme.spec, keeps_lanes=args.lanes is not None))
    require_tools()
    toolchain_prefix()
    soc = soc_for(scheme)
    rom = boot_rom(soc, scheme)
    done = boot(soc, rom, scheme, image, signature)
    routed = _routed(soc, rom) if args.route else {}
    if args.json:
        emit({**asdict(done), "core": scheme.spec.core, "parameters": scheme.spec.parameters(), **routed})
    else:
        _print(scheme, done, routed)
    if routed.get("does_not_fit"):
        raise CheckError(f"the SoC does not fit, so it has no clock: {routed['does_not_fit']}")
    return 0 if done.valid else 1


def boot(soc: Soc, rom: bytes, scheme: Scheme, image: bytes, signature: bytes) -> Boot:
    """Run the SoC. The firmware's hash must be right, and its two verdicts must agree."""
    most_cycles = _CYCLES_A_BYTE * len(image) + _CYCLES_A_PRODUCT * scheme.software_products
    most_cycles += scheme.spec.cycle_limit + _OTHER_CYCLES
    with activity("Booting the SoC"):
        uart = soc.run(rom, [flash_contents(image, scheme.stored(signature))], most_cycles).uart
    if not (report := _REPORT.fullmatch(uart)):
        last_line = uart.strip().rpartition("\n")[2]
        raise CheckError(f"the firmware gave no verdict; its last line is {excerpt(last_line)}")
    digest, verdict, driver_cycles, software_verdict, software_cycles = report.groups()
    if digest != hashlib.sha256(image).hexdigest():
        raise CheckError("the firmware's SHA-256 of the image is wrong")
    if verdict != software_verdict:
        raise CheckError(f"the core finds the signature {verdict}, and plain C finds it {software_verdict}")
    return Boot(verdict == "valid", int(driver_cycles), int(software_cycles), uart)


def _inputs(args: argparse.Namespace) -> tuple[Scheme, bytes, bytes]:
    """The scheme, the image and the signature."""
    options = {"lanes": args.lanes}
    if files_given(args, "key", "message", "signature"):
        key = read_public_key(args.key)
        scheme = scheme_of(key, args.preset, options)
        signature = read_signature(
            args.signature, lambda data: bool(scheme.stored(data)), scheme.signature_bytes
        )
        image = read_bytes(args.message, MAX_IMAGE_BYTES)
        refuse_other_schemes(key, image, signature)
        return scheme, image, signature
    signer = rsa.generate_private_key(65537, 2048)
    signature = signer.sign(SAMPLE_MESSAGE, padding.PKCS1v15(), hashes.SHA256())
    return scheme_of(RsaKey.of(signer.public_key()), args.preset, options), SAMPLE_MESSAGE, signature


def _fitted(spec: Spec, keeps_lanes: bool) -> Spec:
    """For the ECP5, with no more multipliers than the CPU leaves free, unless the user said how many."""
    options = spec.fitted_to("ecp5").parameters()
    free = ECP5_25F.capacity["dsp"] - _CPU_DSPS
    return spec.layered(options, {} if keeps_lanes else {"lanes": min(options["lanes"], free)})


def _routed(soc: Soc, rom: bytes) -> dict[str, Any]:
    area, routing = soc.route(rom, ECP5_25F)
    clock = {"fmax_mhz": routing.fmax_mhz, "does_not_fit": routing.does_not_fit}
    return {"device": ECP5_25F.name, **asdict(area), **clock}


def _print(scheme: Scheme, done: Boot, routed: dict[str, Any]) -> None:
    print("".join(f"UART | {line}\n" for line in done.uart.splitlines()), end="")
    if done.valid:
        ratio = done.software_cycles / done.driver_cycles
        print(f"The image's signature is valid ({scheme.title}). Plain C takes {ratio:.1f} times as long.")
    else:
        print(f"The image's signature is invalid (as {scheme.title} over SHA-256).")
    if routed:
        area = "{lut:,} LUTs, {ff:,} flip-flops, {dsp} DSPs and {bram18} block RAMs".format(**routed)
        clock = "does not fit" if routed["does_not_fit"] else f"routes at {routed['fmax_mhz']} MHz"
        print(f"On the {routed['device']} the SoC takes {area}, and {clock}.")
