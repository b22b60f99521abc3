# SPDX-License-Identifier: Apache-2.0
"""From a spec to the folder that a user takes away."""

from coprime.bundle.assembly import hardware_of
from coprime.bundle.contents import Bundle, generate
from coprime.bundle.form import Form
from coprime.bundle.hardware import Hardware

__all__ = ["Bundle", "Form", "Hardware", "generate", "hardware_of"]
