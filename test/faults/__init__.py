"""The compiler under faults. Each module with a main is a command."""
