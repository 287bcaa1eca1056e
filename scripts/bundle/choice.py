"""The headers that choose, by the compiler's macros, what make would choose by its settings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from mupq.catalogue import DEFAULT_SCHEME, Core, Scheme, Variant, cores, keccak, schemes, variants

CONFIG, COMMON_CHOICE = "saber_config.h", "saber_common_choice.h"
FALLBACK_CORE = "host"


def macro(*words: str) -> str:
    return "_".join(words).upper().replace("-", "_")


def any_defined(names: Iterable[str]) -> str:
    return " || ".join(f"defined({name})" for name in names)


def _condition(core: Core) -> str:
    words = (re.sub(r"\w+", r"defined(\g<0>)", word) for word in core.words("CORE_MACROS"))
    return " && ".join(f"({word.replace('|', ' || ')})" if "|" in word else word for word in words)


def _distinct_cores() -> list[Core]:
    """Of cores that the macros do not tell apart, the first."""
    found: dict[str, Core] = {}
    for core in cores().values():
        found.setdefault(_condition(core), core)
    return [core for condition, core in found.items() if condition]


def _defines(words: Iterable[str]) -> list[str]:
    pairs = (word.partition("=") for word in words)
    return [f"#define {name} {value or 1}" for name, _, value in pairs]


def _guarded(name: str, comment: str, lines: Sequence[str]) -> str:
    guard = macro(name.replace(".", "_"))
    return "\n".join(
        [f"/* {comment} */", f"#ifndef {guard}", f"#define {guard}", *lines, "#endif\n"]
    )


def keccak_by_core() -> dict[str, str]:
    """The core alone decides on the backend, so that all bundles in a project agree on it."""
    names = [core.name for core in _distinct_cores()] + [FALLBACK_CORE]
    default = schemes()[DEFAULT_SCHEME].default_variant
    return {name: variants()[default(name)].text("LIB_KECCAK") for name in names}


def common_choice() -> str:
    lines = [f'#include "{CONFIG}"']
    for number, (name, backend) in enumerate(keccak_by_core().items()):
        core = cores()[name]
        test = "#else" if name == FALLBACK_CORE else f"#{'el' * bool(number)}if {_condition(core)}"
        flags = [macro("SABER_CORE", name), macro("SABER_BACKEND", backend)]
        flags += [macro("SABER_HAS", feature) for feature in core.words("CORE_FEATURES")]
        lines += [test, *_defines(flags + keccak(backend).words("LIB_DEFINES"))]
    return _guarded(COMMON_CHOICE, "The core, and the Keccak for it.", [*lines, "#endif"])


def use(variant: Variant) -> str:
    return macro(variant.scheme, "USE", variant.name)


def default_variants(scheme: Scheme) -> list[Variant]:
    names = dict.fromkeys(map(scheme.default_variant, keccak_by_core()))
    return [variants(scheme.name)[name] for name in names]


def choice_name(scheme: Scheme) -> str:
    return f"{scheme.name}_choice.h"


def scheme_choice(scheme: Scheme, offered: Sequence[Variant], in_config: Sequence[str]) -> str:
    """`in_config` are defines that common code heeds too, and that the settings header holds."""
    lines = [f'#include "{COMMON_CHOICE}"', f"#undef {scheme.text('SCHEME_SET_MACRO')}"]
    for variant in variants(scheme.name).values():
        if variant not in offered:
            advice = f"make bundle SCHEME={scheme.name} VARIANT={variant.name}"
            lines += [
                f"#ifdef {use(variant)}",
                f'#error "this bundle lacks that variant: {advice}"',
            ]
            lines += ["#endif"]
    lines += [f"#if {' + '.join(f'defined({use(one)})' for one in offered)} > 1"]
    lines += [f'#error "{CONFIG} names two variants of {scheme.title}"']
    lines += [f"#elif {any_defined(map(use, offered))}"]
    for variant in offered:
        chosen = [name for name in keccak_by_core() if scheme.default_variant(name) == variant.name]
        test = any_defined(macro("SABER_CORE", name) for name in chosen)
        lines += [f"#elif {test}" if len(offered) > 1 else "#else", f"#define {use(variant)}"]
    lines += ["#endif"]
    for variant in offered:
        lines += ["", f"#ifdef {use(variant)}"]
        for feature in variant.words("LIB_NEEDS"):
            lines += [f"#ifndef {macro('SABER_HAS', feature)}"]
            lines += [f'#error "{variant.name} needs a core with {feature}"', "#endif"]
        elsewhere = [*keccak(variant.text("LIB_KECCAK")).words("LIB_DEFINES"), *in_config]
        own = (word for word in variant.words("LIB_DEFINES") if word not in elsewhere)
        lines += [*_defines(own), "#endif"]
    return _guarded(choice_name(scheme), f"The variant of {scheme.title}, and its defines.", lines)
