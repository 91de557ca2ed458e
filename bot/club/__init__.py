"""The use cases: one module each, with their permissions and transactions."""
