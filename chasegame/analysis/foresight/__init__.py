"""Look-ahead for a lead and one follower. docs/architecture.md says how the parts fit."""
