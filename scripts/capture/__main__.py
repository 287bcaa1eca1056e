"""Runs the t-test of a KEM's decapsulation on a ChipWhisperer with a CW308-STM32F4.

Exits 0 only if nothing leaks with the masks on, and something does without them.
"""

from __future__ import annotations

import argparse
import dataclasses
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from mupq.catalogue import Variant, variants
from mupq.cli.command import guarded
from mupq.cli.options import within
from mupq.errors import Failure, WrongCall
from mupq.model.cpu import Fault
from mupq.sets import KemSet, owners
from mupq.text import visible
from scripts.capture import assessment, campaign, device, image, plan, rig, stages
from scripts.capture.store import Store

APIS = ("masked", "masked-expanded", "plain")


def parser() -> argparse.ArgumentParser:
    build = argparse.ArgumentParser(add_help=False)
    build.add_argument("--variant", default="m4fspeed-masked", help="any that runs on an M4")
    build.add_argument("--set", choices=list(stages.sets()), default="saber", type=str.lower)

    top = argparse.ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    commands = top.add_subparsers(required=True)
    one = commands.add_parser("record", parents=[build], help="capture or resume, then assess")
    one.set_defaults(run=record)
    add = one.add_argument
    add("store", type=Path, metavar="FOLDER")
    add("-p", "--platform", choices=list(rig.SOURCES), default=rig.BOARD)
    add("--api", choices=APIS, help="masked, if the variant has it")
    add("--stage", default="multiply", help="what the trigger goes round; a wrong one lists all")
    add("--masks", choices=["on", "off"], help="on, but for the plain API")
    traces = within(assessment.FEWEST_TRACES, 10_000_000, int)
    add("--traces", type=traces, default=10_000, help="of each set; 10000 by default")
    add("--samples", type=within(2, 1 << 24, int), default=24_400, help="of each trace; 24400")
    add("--offset", type=within(0, (1 << 32) - 1, int), default=0, help="samples to pass over")
    add("--gain", type=within(-15, 65, float), default=25.0, help="in dB; 25 by default")
    add("--seed", type=within(0, (1 << 32) - 1, int), default=0, help="of the inputs and order")
    add("--no-flash", action="store_true", help="the board has the firmware already")

    one = commands.add_parser("assess", help="the verdict on stores, and their plots side by side")
    one.set_defaults(run=assess)
    one.add_argument("stores", nargs="+", type=Path, metavar="FOLDER")
    one.add_argument("--plots", type=Path, metavar="DIR", help="the last FOLDER by default")

    one = commands.add_parser("firmware", parents=[build], help="write it as Intel HEX")
    one.set_defaults(run=firmware)
    one.add_argument("file", type=Path, metavar="FILE.hex")
    return top


def chosen(options: argparse.Namespace) -> tuple[Variant, KemSet]:
    every = variants(owners()[options.set].name)
    fitting = [name for name, variant in every.items() if variant.runs_on("m4")]
    if options.variant not in fitting:
        choices = ", ".join(fitting)
        raise WrongCall(f"{options.variant!r} is no variant for an M4: choose from {choices}")
    return every[options.variant], stages.sets()[options.set]


def record(options: argparse.Namespace) -> int:
    variant, params = chosen(options)
    api = options.api or ("masked" if variant.masked else "plain")
    masked = api != "plain"
    masks = options.masks or ("on" if masked else "off")
    if api not in variant.apis:
        raise WrongCall(f"{variant.name} has no {api} API: choose a masked variant")
    if masks == "on" and not masked:
        raise WrongCall("plain decapsulation has no masks to turn on")
    named = stages.named(params, masked)
    stage = {name.lower(): one for name, one in named.items()}.get(options.stage.lower())
    if not stage:
        choices = ", ".join(named)
        raise WrongCall(f"{options.stage!r} is no stage of the {api} API: choose from {choices}")
    if options.traces % plan.ROUNDS:
        raise WrongCall("--traces must be even, as half of them confirm the others")

    elf = stages.firmware(variant.name, params)
    view = rig.View(options.samples, options.offset, options.gain)
    settings = {"platform": options.platform, "variant": variant.name, "set": params.name}
    settings |= {"api": api, "stage": stage.name, "masks": masks, "seed": options.seed}
    settings |= dataclasses.asdict(view) | {"firmware": image.digest(elf).hex()}
    store, total = Store(options.store, settings), options.traces * len(plan.Inputs)
    with store.appending() as appender:
        if appender.count:
            print(
                f"{visible(options.store)} has {appender.count:,} of {total:,} traces", flush=True
            )
        if appender.count < total:
            # A resumed model must not give the same masks again.
            flash, seed = not options.no_flash, appender.count << 32 | options.seed
            with rig.connected(options.platform, elf, view, device.STATUSES, flash, seed) as bench:
                device.choose(bench.link, params, stage, masks == "on", api == "masked-expanded")
                measure = partial(device.measure, bench, device.Vectors(params, options.seed))
                campaign.fill(appender, settings, total, measure)
    return int(not assessment.assess([subject(store)], options.store))


def subject(store: Store) -> assessment.Subject:
    variant, set_name, api, stage, masks = map(
        store.settings.__getitem__, ("variant", "set", "api", "stage", "masks")
    )
    name = f"{variant}{'-cached' * (api == 'masked-expanded')}-{set_name}-{stage}"
    caption = "unmasked" if api == "plain" else f"masks {masks}"
    handles = stages.named(stages.sets()[set_name], api != "plain")[stage].handles_ciphertext
    return assessment.Subject(store, name, caption, masks == "on", handles)


def assess(options: argparse.Namespace) -> int:
    subjects = [subject(Store.at(folder)) for folder in options.stores]
    return int(not assessment.assess(subjects, options.plots or options.stores[-1]))


def firmware(options: argparse.Namespace) -> int:
    variant, params = chosen(options)
    elf = stages.firmware(variant.name, params)
    image.write_hex(options.file, elf)
    print(f"{visible(options.file)} answers 'I' with {image.digest(elf).hex()}")
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)

    def work() -> int:
        try:
            return int(options.run(options))
        except Fault as fault:
            raise Failure(f"on the model: {fault}") from fault

    return guarded(work)


if __name__ == "__main__":
    sys.exit(main())
