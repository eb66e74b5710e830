"""The YAML and JSON that users write."""
