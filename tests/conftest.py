# SPDX-License-Identifier: Apache-2.0
from hypothesis import HealthCheck, settings

settings.register_profile(
    "coprime", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("coprime")


def pytest_configure(config):
    config.addinivalue_line("markers", "flags(*names): the test shows the effect of these, as 'run --hex'")
