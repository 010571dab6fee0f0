"""Many threads submit many commands, also under sanitizers."""
