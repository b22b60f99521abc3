# SPDX-License-Identifier: Apache-2.0
"""Keys and images from MCUboot's own imgtool."""

from random import Random

from click.testing import CliRunner
from imgtool.main import imgtool

BODY = Random(0).randbytes(1001)
HEADER_BYTES = 0x40


def run_imgtool(*arguments):
    done = CliRunner().invoke(imgtool, [str(each) for each in arguments])
    assert done.exit_code == 0, done.output


def new_key(folder, kind):
    """The file of a private key."""
    run_imgtool("keygen", "-t", kind, "-k", folder / f"{kind}.pem")
    return folder / f"{kind}.pem"


def signed(key, *flags, body=BODY, name="signed.bin"):
    """The file of an image, beside that of the key."""
    key.with_name("body.bin").write_bytes(body)
    layout = ("--header-size", HEADER_BYTES, "--pad-header", "--slot-size", len(body) + 0x2000, "--align", 4)
    run_imgtool(
        "sign", "-k", key, "-v", "1.2.3", *layout, *flags, key.with_name("body.bin"), key.with_name(name)
    )
    return key.with_name(name)
