"""What the schemes of one kind share, read from mupq/firmware/KIND/KIND.kind as make reads it."""

from functools import cache

from mupq.catalogue import ROOT, Descriptor, Scheme, read_list
from mupq.errors import WrongCall


class Kind(Descriptor):
    """Key encapsulation, signatures, or whatever else has operations and images in common."""

    @property
    def heading(self) -> str:
        return self.text("KIND_HEADING")

    @property
    def operations(self) -> dict[str, str]:
        """The column of each call in pqm4's tables. Without any, each call gets a row."""
        return dict(zip(self.words("KIND_OPERATIONS"), self._phrases("KIND_COLUMNS"), strict=True))

    @property
    def images(self) -> list[str]:
        return self.words("KIND_IMAGES")

    @property
    def iterations(self) -> int:
        """Of a benchmark, unless the user says otherwise."""
        return int(self.text("KIND_ITERATIONS"))

    @property
    def silence(self) -> float:
        """The seconds that one call may take, where they are more than usual."""
        return float(self.text("KIND_SILENCE") or 0)

    @property
    def verdicts(self) -> dict[str, int]:
        """How often the test image must say each line."""
        return dict.fromkeys(self._phrases("KIND_VERDICTS"), int(self.text("KIND_ROUNDS")))

    def _phrases(self, key: str) -> list[str]:
        return [phrase.strip() for phrase in self.text(key).split(",") if phrase]


@cache
def kinds() -> dict[str, Kind]:
    paths = sorted(ROOT.glob("mupq/firmware/*/*.kind"))
    return {path.stem: Kind(path.stem, path.parent, read_list(path)) for path in paths}


def kind_of(scheme: Scheme) -> Kind:
    if scheme.kind not in kinds():
        raise WrongCall(f"the runner has no images for {scheme.name}, of the kind {scheme.kind}")
    return kinds()[scheme.kind]
