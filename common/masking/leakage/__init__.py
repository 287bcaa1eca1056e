"""The experiments of `make leakage` that serve any masked KEM."""
