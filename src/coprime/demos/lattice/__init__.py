# SPDX-License-Identifier: Apache-2.0
"""What the ML-KEM and ML-DSA demos share: the core, and the running of cases."""
