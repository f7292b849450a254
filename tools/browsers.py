"""The oldest browsers that can run the page."""

LEAST_VERSIONS = {"Chrome": "112", "Edge": "112", "Firefox": "114", "Safari": "16.4"}
LEAST_BROWSERS = ", ".join(f"{name} {version}" for name, version in LEAST_VERSIONS.items())
