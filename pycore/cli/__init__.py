"""The `fleiss` command."""
