"""The headers that choose, by the compiler's macros, what mk/choice.mk would choose."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from mupq.catalogue import Core, Descriptor, Scheme, Variant, cores, keccaks, variants

CONFIG, COMMON_CHOICE = "saber_config.h", "saber_common_choice.h"


def macro(*words: str) -> str:
    return "_".join(words).upper().replace("-", "_")


def any_defined(names: Iterable[str]) -> str:
    return " || ".join(f"defined({name})" for name in names)


def use(variant: Variant) -> str:
    return macro(variant.scheme, "USE", variant.name)


def use_keccak(name: str) -> str:
    return macro("SABER_KECCAK_USE", name)


def choice_name(scheme: Scheme) -> str:
    return f"{scheme.name}_choice.h"


def default_variants(scheme: Scheme) -> list[Variant]:
    names = dict.fromkeys(name for core in cores() for name in scheme.preference(core))
    return [variants(scheme.name)[name] for name in names]


def _defines(words: Iterable[str]) -> list[str]:
    pairs = (word.partition("=") for word in words)
    return [f"#define {name} {value or 1}" for name, _, value in pairs]


def _guarded(name: str, comment: str, lines: Sequence[str]) -> str:
    guard = macro(name.replace(".", "_"))
    return "\n".join(
        [f"/* {comment} */", f"#ifndef {guard}", f"#define {guard}", *lines, "#endif\n"]
    )


def _first_of(cases: Iterable[tuple[str, Iterable[str]]]) -> list[str]:
    """Defines the words of the first case whose condition holds."""
    lines: list[str] = []
    for condition, words in cases:
        lines += [f"#{'el' * bool(lines)}if {condition or 1}", *_defines(words)]
    return [*lines, "#endif"]


def _has(features: Iterable[str]) -> list[str]:
    return [macro("SABER_HAS", feature) for feature in features]


def _fits(needs: Iterable[str], *more: str) -> str:
    tests = (f"defined({macro('SABER_HAS', one)}) && !defined(SABER_BARS_{one})" for one in needs)
    return " && ".join([*more, *tests])


def _on(core: str) -> str:
    return f"defined({macro('SABER_CORE', core)})"


def _shown_by(core: Core) -> str:
    words = (re.sub(r"\w+", r"defined(\g<0>)", word) for word in core.words("CORE_MACROS"))
    return " && ".join(f"({word.replace('|', ' || ')})" if "|" in word else word for word in words)


def _core_cases() -> list[tuple[str, list[str]]]:
    """Of cores that the macros do not tell apart the first counts, unless the user names one."""
    shown: dict[str, Core] = {}
    for core in sorted(cores().values(), key=lambda one: not _shown_by(one)):
        shown.setdefault(_shown_by(core), core)
    hidden = (core for core in cores().values() if core not in shown.values())
    named = {any_defined([macro("SABER_CORE_USE", core.name)]): core for core in hidden}
    return [
        (condition, [macro("SABER_CORE", core.name), *_has(core.words("CORE_FEATURES"))])
        for condition, core in (named | shown).items()
    ]


def _chosen(
    what: str,
    offered: Mapping[str, Descriptor],
    defaults: Iterable[tuple[str, str]],
    needs: str,
    defines: Mapping[str, Sequence[str]],
) -> list[str]:
    """Defines one of the `offered` macros, unless the user has, and then that one's `defines`.

    `defaults` are conditions and macros, in the order of preference.
    """
    lines = [f"#if {' + '.join(f'defined({name})' for name in offered)} > 1"]
    lines += [f'#error "{CONFIG} names two {what}"', "#endif"]
    cases = [(any_defined(offered), []), *((condition, [name]) for condition, name in defaults)]
    lines += _first_of(cases)
    for name, one in offered.items():
        lines += ["", f"#ifdef {name}"]
        for feature in one.words(needs):
            lines += [f"#ifndef {macro('SABER_HAS', feature)}"]
            lines += [f'#error "{one.name} needs a core with {feature}"', "#endif"]
        lines += [*_defines(defines[name]), "#endif"]
    return lines


def common_choice(restrictions: str) -> str:
    """`restrictions` is the bundle's name for common/restrictions.h."""
    offered = {use_keccak(name): one for name, one in keccaks().items()}
    defaults = [
        (_fits(keccaks()[name].words("KECCAK_NEEDS"), _on(core.name)), use_keccak(name))
        for core in cores().values()
        for name in core.words("CORE_KECCAK")
    ]
    defines = {
        name: one.words("LIB_DEFINES") + _has(one.words("KECCAK_FEATURES"))
        for name, one in offered.items()
    }
    lines = [f'#include "{CONFIG}"', f'#include "{restrictions}"']
    lines += ["#if defined(__ASSEMBLER__) && defined(__ARM_ARCH_4T__)"]  # arm-none-eabi's default
    lines += [
        '#error "give .S files the same -mcpu and float flags as .c files"',
        "#endif",
    ]
    lines += [*_first_of(_core_cases()), ""]
    lines += _chosen("Keccak backends", offered, defaults, "KECCAK_NEEDS", defines)
    return _guarded(COMMON_CHOICE, "The core, and the Keccak for it.", lines)


def scheme_choice(scheme: Scheme, offered: Sequence[Variant], in_config: Sequence[str]) -> str:
    """`in_config` are defines that common code heeds too, and that the settings header holds."""
    known = variants(scheme.name)
    lines = [f'#include "{COMMON_CHOICE}"', f"#undef {scheme.text('SCHEME_SET_MACRO')}"]
    for absent in (one for one in known.values() if one not in offered):
        advice = f"make bundle SCHEME={scheme.name} VARIANT={absent.name}"
        lines += [f"#ifdef {use(absent)}", f'#error "this bundle lacks that variant: {advice}"']
        lines += ["#endif"]
    defaults = [("", use(offered[0]))]
    if len(offered) > 1:
        own = [(n, [_on(c)]) for c in cores() for n in scheme.words(f"SCHEME_DEFAULT_{c}")]
        ranked = [*own, *((name, []) for name in scheme.words("SCHEME_PREFERENCE"))]
        defaults = [(_fits(known[n].words("LIB_NEEDS"), *on), use(known[n])) for n, on in ranked]
    defines = {
        use(one): [word for word in one.words("LIB_DEFINES") if word not in in_config]
        for one in offered
    }
    by_macro = {use(one): one for one in offered}
    lines += _chosen(f"variants of {scheme.title}", by_macro, defaults, "LIB_NEEDS", defines)
    return _guarded(choice_name(scheme), f"The variant of {scheme.title}, and its defines.", lines)
