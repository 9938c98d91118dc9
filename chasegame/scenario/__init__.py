"""From a TOML file to a checked, frozen scenario."""
