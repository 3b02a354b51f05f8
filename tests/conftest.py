from hypothesis import HealthCheck, settings

from scripts import offline

offline.enter(offline.NOWHERE)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
