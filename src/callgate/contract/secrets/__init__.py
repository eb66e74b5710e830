"""Which values are sensitive, and how they are hidden."""
