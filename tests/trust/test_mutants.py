# SPDX-License-Identifier: Apache-2.0
"""Do the checks bite? `verify` must catch every mutant that changes what a core does."""

import pytest

from tests.support import architectures
from tests.trust.mutation import COUNT, equivalents, trial


@pytest.mark.slow
@pytest.mark.parametrize("name", architectures())
def test_verify_kills_every_mutant_that_is_not_equivalent(name):
    fates = list(trial(name))
    assert len(fates) == COUNT
    assert [str(mutant) for mutant, outcome in fates if outcome == "survived"] == []
    assert all(entry["reason"].strip() for entry in equivalents(name))
