# SPDX-License-Identifier: Apache-2.0
"""The arithmetic of a plan: the ROM contents, and the value that reaches the fine reduction."""

from coprime.cores.modmul import chains
from coprime.cores.modmul.plan import Plan
from coprime.model.design import Rom


def roms(plan: Plan) -> dict[str, Rom]:
    """Every ROM, under the name that the RTL gives its file."""
    tables = {}
    for i, exponents in enumerate(plan.tables):
        words = _table(plan.modulus, exponents)
        tables[f"table{i:04}"] = Rom(plan.n, words[::-1] if chains.is_link(i, plan.links) else words)
    return tables | {"fine": fine_rom(plan.modulus, plan.levels, plan.window_lsb)}


def fine_rom(modulus: int, excess_bits: int, window_lsb: int) -> Rom:
    """For each window of top bits, the two multiples of the modulus to try, negated."""
    n = modulus.bit_length()
    mask = (2 << n) - 1
    multiples = (least // modulus * modulus for least in range(0, 1 << (n + excess_bits), 1 << window_lsb))
    return Rom(2 * (n + 1), [((-m - modulus) & mask) << (n + 1) | (-m & mask) for m in multiples])


def folded(plan: Plan, product: int) -> tuple[int, int]:
    """What the folds make of a product: the bits that address the tables, and the bits below them."""
    aside, aside_bits = 0, 0
    for fold in plan.folds:
        trimmed, product = divmod(product, 1 << (fold.low + fold.high))
        aside, aside_bits = aside << fold.trimmed | trimmed, aside_bits + fold.trimmed
        high, low = divmod(product, 1 << fold.low)
        product = high * fold.constant + low
    address, below = divmod(product, 1 << plan.n)
    return address | aside << (len(plan.exponents) - aside_bits), below


def coarse_sum(plan: Plan, product: int) -> int:
    """What the folds and the tables make of a product."""
    address, total = folded(plan, product)
    for exponents in plan.tables:
        total += sum((address >> i & 1) << exponent for i, exponent in enumerate(exponents)) % plan.modulus
        address >>= len(exponents)
    return total


def heaviest_address(plan: Plan) -> int:
    """The address at which every table gives its largest word."""
    address = 0
    for exponents in reversed(plan.tables):
        words = _table(plan.modulus, exponents)
        address = address << len(exponents) | words.index(max(words))
    return address


def _table(modulus: int, exponents: list[int]) -> list[int]:
    words = [0]
    for exponent in exponents:
        weight = (1 << exponent) % modulus
        words += [(word + weight) % modulus for word in words]
    return words
