"""A small agent loop over the providers' official clients."""
