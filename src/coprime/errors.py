# SPDX-License-Identifier: Apache-2.0
"""The errors that coprime raises on purpose. Each message is one line, fit to show to a user."""

from collections.abc import Iterator
from contextlib import contextmanager


class CoprimeError(Exception):
    """Base of every expected failure; `exit_status` is what the command line returns for it."""

    exit_status = 1


class CheckError(CoprimeError):
    """The hardware gave a wrong result, broke a stream rule or hung."""

    exit_status = 1


class InputError(CoprimeError, ValueError):
    """An option, operand or file cannot be used. The message names the cause and the fix."""

    exit_status = 2


class ToolError(CoprimeError):
    """An outside program is missing or failed. The message says how to get it or where its log is."""

    exit_status = 3


def excerpt(value: object, limit: int = 40) -> str:
    """Quote a user's value for a message: one line, and short however large the value is."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a {value.bit_length()}-bit number"
    if isinstance(value, list | tuple | dict):
        return "a list" if not isinstance(value, dict) else "a table"
    text = repr(value[: limit + 1] if isinstance(value, str) else value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put `where` before the message of a bad input or a failed check."""
    try:
        yield
    except (InputError, CheckError) as error:
        raise type(error)(f"{where}: {error}") from None
