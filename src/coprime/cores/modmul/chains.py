# SPDX-License-Identifier: Apache-2.0
"""The layout of chained tables, as `cp_modmul_pkg` has it."""

from coprime.model.frames import ceil_div

LANE = 32
HEAD_BITS = 6
LINK_BITS = 5


def head_count(address_bits: int, links: int) -> int:
    """The chains that a table heads. One more starts from the low bits of the number."""
    return ceil_div(address_bits - links * LINK_BITS, HEAD_BITS + links * LINK_BITS)


def link_count(address_bits: int) -> int:
    """The most links in a chain that cost no cycle against a plain tree of 6-bit tables.

    Longer chains have fewer heads, which take a LUT more for each bit. Chains also need no sum after the
    tree, which pays for one link.
    """
    limit = 1 + ceil_div(address_bits, HEAD_BITS).bit_length()
    possible = range(1, min(limit, ceil_div(address_bits, LINK_BITS)) + 1)
    return max(links for links in possible if links + head_count(address_bits, links).bit_length() <= limit)


def table_sizes(address_bits: int, links: int) -> list[int]:
    """The address bits of each table, from the lowest bits up."""
    full = [LINK_BITS] * links + [HEAD_BITS, *[LINK_BITS] * links] * head_count(address_bits, links)
    sizes, left = [], address_bits
    for size in full:
        if left > 0:
            sizes.append(min(size, left))
        left -= size
    return sizes


def is_link(table: int, links: int) -> bool:
    """Whether this table is a link, and not the head of its chain."""
    return table % (links + 1) != links
