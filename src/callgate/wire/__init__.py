"""The providers' formats, both ways. No I/O."""
