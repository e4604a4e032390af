"""The protocol's messages. scripts/generate-python writes these modules from proto/."""
