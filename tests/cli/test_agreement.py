# SPDX-License-Identifier: Apache-2.0
"""Nothing that a record says is ignored: it agrees with the run, or the record is refused."""

import json

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from coprime import Ecc, InputError, Modmul, NttEngine, Polymul, Rns, Rsa, Xgcd
from coprime.inputs.operations import OperationReader
from tests.commands import as_flags
from tests.support import run_cli

NTT, INVERTER, RSA, P256 = NttEngine(n=4, q=97), Xgcd(bits=64, op="inverse"), Rsa(bits=256), Ecc(curve="p256")
A, AB = {"a": "1 2 3 4"}, {"a": 3, "b": 7}
KEY = {"n": 187, "e": 7, "p": 11, "q": 17, "dp": 3, "dq": 7, "qinv": 2, "x": 5}
POINT = ec.derive_private_key(5, ec.SECP256R1()).public_key().public_numbers()
PAIR = {"x": POINT.x, "y": POINT.y}

FORMS = {
    "json": lambda own, said: json.dumps(own | said),
    "csv": lambda own, said: "\n".join(
        ";".join(map(str, row)) for row in (own | said, (own | said).values())
    ),
    "title": lambda own, said: assignments(said) + FORMS["csv"](own, {}),
    "rsp": lambda own, said: assignments(own | said),
    "paragraph": lambda own, said: f"{assignments(said)}\n{assignments(own)}",
    "header": lambda own, said: (
        "".join(f"[{name} = {value}]\n" for name, value in said.items()) + assignments(own)
    ),
}


def assignments(fields):
    return "".join(f"{name} = {value}\n" for name, value in fields.items())


@pytest.fixture
def read(tmp_path):
    def operands(spec, text, command=None, bare_hex=False, **flags):
        (tmp_path / "in").write_text(text)
        reader = OperationReader(spec, command, bare_hex, **flags)
        return [each.operands for each in reader.from_file(tmp_path / "in", False, None)]

    return operands


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", ["Result Form", "result-form", "resultForm", "RESULT__FORM"])
def test_names_match_across_case_spaces_hyphens_and_underscores(read, form, name):
    text = FORMS[form](
        {"matrix": [[[1, 1, 1, 1]]], "vector": [[1, 2, 3, 4]]}, {name: "NTT", "Command": "mat-vec"}
    )
    assert read(NTT, text)[0]["result_form"] == "ntt"


def test_two_spellings_of_one_name_are_refused(read):
    record = {"matrix": [[[1] * 4]], "vector": [[1] * 4], "result_form": "plain", "Result Form": "ntt"}
    with pytest.raises(InputError, match="result_form is given more than once"):
        read(NTT, json.dumps(record), "matvec")


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("spec", "own", "name", "right", "wrong"),
    [
        (NTT, A, "Q", "0x61", 17),
        (NTT, A, "max rows", NTT.max_rows, NTT.max_rows + 1),
        (NTT, A, "ring", "Negacyclic", "cyclic"),
        (NTT, A, "cmd", "forward", "inverse"),
        (NTT, A, "Operation", "Forward", "intt"),
        (NTT, A, "opcode", 1, 2),
        (NTT, A, "result_form", "ntt", "plain"),
        (Polymul(n=4, q=17), A | {"b": "1 0 0 0"}, "q", "17.0", 97),
        (Modmul(modulus=2**64 - 59), AB, "modulus", "2^64-59", "2^61-1"),
        (Modmul(modulus=2**64 - 59), AB, "op", "mul", "add"),
        (INVERTER, AB, "op", "inverse", "xgcd"),
        (INVERTER, AB, "command", "inv", "xgcd"),
        (INVERTER, AB, "odd-modulus", "false", "true"),
        (INVERTER, AB, "arch", INVERTER.arch, "felix"),
        (Rns(bits=64), AB | {"n": 11}, "mode", "mul", "montmul"),
        (P256, {"k": 5}, "curve", "P-256", "secp256k1"),
        (P256, {"k": 5}, "preset", "p256", "p384"),
        (P256, {"k": 5}, "a", -3, 0),
        (P256, {"k": 5}, "order", hex(ec.SECP256R1().group_order), 29),
        (RSA, {"n": 187, "e": 7, "x": 5}, "p", 17, 13),
    ],
    ids=lambda value: getattr(value, "core", None),
)
def test_a_field_agrees_with_the_run_or_is_refused(read, form, spec, own, name, right, wrong):
    plain = read(spec, json.dumps(own))
    assert read(spec, FORMS[form](own, {name: right})) == plain
    with pytest.raises(InputError, match=f"'{name}' .* or --ignore it"):
        read(spec, FORMS[form](own, {name: wrong}))
    assert read(spec, FORMS[form](own, {name: wrong}), ignored=[name.upper()]) == plain


@pytest.mark.parametrize(
    ("spec", "text", "cause"),
    [
        (NTT, "kind,a\ninverse,1 2 3 4\n", "'kind' looks like a command"),
        (NTT, "Command Name,a\nbackward,1 2 3 4\n", "looks like a command"),
        (NTT, "[Inverse]\na = 1 2 3 4\n", "'Inverse' in its header"),
        (NTT, "a = 1 2 3 4\n\nq = 17\n", "line 3: no record uses"),
        (P256, "[P-384,SHA-1]\nk = 5\n", "'P-384' in its header"),
        (INVERTER, "a,b,radix\n3,7,8\n", "names the option --radix"),
        (P256, "k,u\n5,9\n", "operand of x25519.*choose a build"),
        (P256, f"k,x,y\n5,{POINT.x},{POINT.y}\n", "give --command mul"),
        (P256, "d,k,z\n1,2,3\n", "give --command sign"),
        (Rsa(bits=256, public_only=True), json.dumps(KEY), "operand of private"),
    ],
)
def test_other_refusals(read, spec, text, cause):
    with pytest.raises(InputError, match=cause):
        read(spec, text)


@pytest.mark.parametrize("form", FORMS)
def test_a_whole_private_key_needs_its_command_named(read, form):
    text = FORMS[form]({"x": 5}, {name: value for name, value in KEY.items() if name != "x"})
    with pytest.raises(InputError, match="give --command private"):
        read(RSA, text)
    assert [read(RSA, text, name)[0]["command"] for name in ("private", "public")] == ["private", "public"]


@pytest.mark.parametrize("part", ["p", "q", "dp", "dq", "qinv"])
def test_a_part_of_another_key_is_refused(read, part):
    with pytest.raises(InputError, match="is an operand of private"):
        read(RSA, json.dumps(KEY | {part: KEY[part] + 1}), "public")


def test_a_curves_records_may_hold_both_halves_of_a_key_and_the_nonce(read):
    record = {"d": 5, "k": 5, "z": 1, "r": POINT.x, "s": 1, **PAIR}
    assert all(read(P256, json.dumps(record), name) for name in ("sign", "verify"))
    assert all(read(P256, json.dumps({"k": 5, **PAIR}), name) for name in ("base", "check"))
    for name, command in (("d", "verify"), ("k", "verify"), ("y", "sign")):
        with pytest.raises(InputError, match="is an operand of"):
            read(P256, json.dumps(record | {name: 6}), command)


def test_what_mixed_records_share_may_be_for_some_alone(read):
    text = (
        "matrix = [[[1,1,1,1]]]\n\ncommand = matvec\nvector = [[1,2,3,4]]\n\ncommand = inverse\na = 1 2 3 4\n"
    )
    assert [each["command"] for each in read(NTT, text)] == ["matvec", "inverse"]


def test_under_hex_a_modulus_is_hex_and_a_size_may_be_decimal(read):
    assert read(NTT, "a,q\n1 2 3 4,61\n", bare_hex=True) and read(
        INVERTER, "a,b,bits\n3,b,64\n", bare_hex=True
    )
    with pytest.raises(InputError, match="this build has --q 97"):
        read(NTT, "a,q\n1 2 3 4,97\n", bare_hex=True)


def test_a_field_may_be_renamed_to_an_option_or_the_command(read):
    assert read(NTT, "cmd,a\ninverse,1 2 3 4\n", fields=["command=cmd"])[0]["command"] == "inverse"
    with pytest.raises(InputError, match="'prime' names the option --q"):
        read(NTT, "prime,a\n17,1 2 3 4\n", fields=["q=prime"])


@pytest.mark.flags("run --ignore")
def test_what_is_ignored_is_listed_and_what_agrees_is_not(tmp_path):
    spec = NttEngine(**NttEngine.examples[0])
    (tmp_path / "in").write_text(f"n,q,a\n1,{spec.q},1 0 0 0 0 0 0 0\n")
    words = ("run", "ntt", *as_flags(NttEngine.examples[0]), "--input", tmp_path / "in")
    done = run_cli(*words)
    assert (done.status, done.out) == (2, "") and "line 2, record 1: 'n' names the option --n" in done.err
    done = run_cli(*words, "--ignore", "n")
    assert done.status == 0 and done.err.endswith("fields not used: n\n")
