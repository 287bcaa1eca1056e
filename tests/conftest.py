import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

# Seeded, and blind to wall time: a run gives the same verdict on any machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
