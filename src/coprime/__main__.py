# SPDX-License-Identifier: Apache-2.0
"""`python -m coprime` is the `coprime` command."""

import sys

from coprime.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
