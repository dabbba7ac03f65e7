"""The games as pure state machines: no clock, no randomness, no I/O."""
