"""From a spec to the folder that a user takes away."""

from coprime.bundle.contents import Bundle, generate
from coprime.bundle.hardware import Hardware, hardware_of

__all__ = ["Bundle", "Hardware", "generate", "hardware_of"]
