"""The recipe for the critic in markos/critic. docs/critic.md lists its steps."""
