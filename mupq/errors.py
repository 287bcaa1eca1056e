"""The two ways in which a command ends early. Each message is meant for the user as it is."""


class Failure(Exception):
    """A build, a device or a check failed: exit status 1."""


class Unreachable(Failure):
    """The platform itself is missing, so the remaining images are not tried."""


class WrongCall(Exception):
    """An argument or an input file is wrong: exit status 2."""
