"""The peripherals of the modelled chips. They are strict: what a chip would get wrong, fails."""
