# SPDX-License-Identifier: Apache-2.0
"""A TLS 1.3 handshake between wolfSSL, on a simulated system, and OpenSSL."""
