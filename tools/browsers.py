"""The oldest browsers that can run the page.

Pyodide asks for Chrome 112 and Safari 16.4, and the style sheet's `:has` for Firefox 121.
"""

LEAST_VERSIONS = {"Chrome": "112", "Edge": "112", "Firefox": "121", "Safari": "16.4"}
LEAST_BROWSERS = ", ".join(f"{name} {version}" for name, version in LEAST_VERSIONS.items())
