# SPDX-License-Identifier: Apache-2.0
"""Reading what users give: flags, records, configs and keys."""
