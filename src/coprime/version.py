"""The release of coprime."""

VERSION = "0.1.0"
