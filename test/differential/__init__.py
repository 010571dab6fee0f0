"""Random programs whose results on a device must equal those of a plain host."""
