"""Writes one flat folder of sources that needs no defines and no other include path."""
