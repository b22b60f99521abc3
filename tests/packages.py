# SPDX-License-Identifier: Apache-2.0
"""Holding a SystemVerilog package and the Python that assembles for it together."""

from pyslang import ast, syntax

from tests.support import rtl_text


def _compiled(package):
    compilation = ast.Compilation()
    compilation.addSyntaxTree(syntax.SyntaxTree.fromText(rtl_text(package)))
    return compilation


def struct_fields(package, name):
    """The name and width of each field of a packed struct, the most significant first."""
    compilation = _compiled(package)
    struct = compilation.getPackage(package).find(name).canonicalType
    return [(each.name, each.type.bitWidth) for each in struct if each.kind == ast.SymbolKind.Field]


def enum_values(package, name, prefix=""):
    """The values of an enum by name, less `prefix`."""
    compilation = _compiled(package)
    enum = compilation.getPackage(package).find(name).canonicalType
    return {each.name.removeprefix(prefix): int(each.value.value) for each in enum}


def assert_same_format(word, package, name):
    assert [(field.name, field.bits) for field in word.fields.values()] == struct_fields(package, name)


def assert_same_enum(enum, package, name, prefix=""):
    assert {member.name: member.value for member in enum} == enum_values(package, name, prefix)
