"""What the package raises."""


class SaberError(Exception):
    """The base of them all."""


class LengthError(SaberError, ValueError):
    """A key, a ciphertext, a context or coins of the wrong length."""


class CorruptKeyError(SaberError, ValueError):
    """A key that is wiped, erased, half written or damaged."""


class SignatureError(SaberError, ValueError):
    """A signature that is not this key's, for this message and context."""


class FormatError(SaberError, ValueError):
    """A file that is not of the form wanted. The message never quotes more than a character."""
