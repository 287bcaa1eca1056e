"""Puts an image on a platform and gives the bytes of its UART: see mupq.protocol.Link."""
