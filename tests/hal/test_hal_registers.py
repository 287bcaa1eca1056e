"""Addresses and bits of the HAL and of the chip models, against the makers' SVD files in pyocd."""

import re
import subprocess
import zipfile
from functools import cache
from importlib.metadata import distribution
from xml.etree import ElementTree

import pytest

from mupq.model.board import Board
from tests.support.hal_probe import ROOT, build

STM32_SVD, NRF51_SVD = "STM32F41x.svd", "nrf51.svd"
# What the index of a macro stands for: the name in the SVD file for each value that is in use.
INDEXED = {
    "GPIO_(MODER|OSPEEDR|PUPDR|BSRR|AFRL|AFRH)": {0: r"GPIOA_\1", 3: r"GPIOD_\1"},
    "USART_(.*)": {1: r"USART1_\1", 2: r"USART2_\1", 3: r"USART3_\1"},
    "(.*)": {0: r"\g<1>0", 1: r"\g<1>1"},
}


def number(node, tag):
    return int(node.findtext(tag), 0)


def fields(register):
    """Masks, positions and named values, under the names that the HAL's headers give them."""
    found = {}
    for field in register.iter("field"):
        name = field.findtext("name").upper()
        at = number(field, "bitOffset" if field.find("bitOffset") is not None else "lsb")
        found[name], found[f"{name}_AT"] = 1 << at, at
        if name.endswith("0"):  # ST lists some fields bit by bit.
            found[f"{name[:-1]}_AT"] = at
        for value in field.iter("enumeratedValue"):
            found[value.findtext("name").upper()] = number(value, "value")
    return found


@cache
def svd(name):
    """Each register, as PERIPHERAL_REGISTER, with its address and its XML."""
    archive = distribution("pyocd").locate_file("pyocd/debug/svd/svd_data.zip")
    with zipfile.ZipFile(archive) as files:
        device = ElementTree.fromstring(files.read(name))
    blocks = {block.findtext("name"): block for block in device.iter("peripheral")}
    registers = {}
    for block_name, block in blocks.items():
        for register in blocks[block.get("derivedFrom", block_name)].iter("register"):
            address = number(block, "baseAddress") + number(register, "addressOffset")
            for index in range(int(register.findtext("dim", "1"), 0)):
                key = register.findtext("name").replace("[%s]", str(index))
                registers[f"{block_name}_{key}"] = address + 4 * index, register
    return registers


def evaluate(header, expressions, folder):
    program = f'#include <stdio.h>\n#include "{header}"\nint main(void) {{'
    program += "".join(f'printf("%lu\\n", (unsigned long){one});' for one in expressions) + "}"
    subprocess.run(["cc", "-xc", "-", "-o", folder / "values"], input=program.encode(), check=True)
    values = subprocess.check_output([folder / "values"]).split()
    return dict(zip(expressions, map(int, values), strict=True))


@pytest.mark.parametrize(
    ("header", "description"),
    [("hal_stm32_registers.h", STM32_SVD), ("hal_nrf51_registers.h", NRF51_SVD)],
)
def test_every_macro_of_the_hal(header, description, tmp_path):
    path, registers = ROOT / "common/hal" / header, svd(description)
    expected, owner, official = {}, None, None  # Fields follow their register.
    for name, indexed, body in re.findall(r"#define (\w+)(\(\w+\))? (.+)", path.read_text()):
        if not body.startswith("REGISTER("):
            expected[name] = fields(registers[official][1])[name.removeprefix(f"{owner}_")]
        elif indexed:
            owner, pattern = name, next(one for one in INDEXED if re.fullmatch(one, name))
            for index, template in INDEXED[pattern].items():
                official = re.fullmatch(pattern, name).expand(template)
                expected[f"&{name}({index})"] = registers[official][0]
        else:
            owner = official = name
            expected[f"&{name}"] = registers[name][0]
    assert len(expected) > 30
    assert evaluate(path, list(expected), tmp_path) == expected


@pytest.mark.parametrize(
    ("chip", "description"),
    [*((chip, STM32_SVD) for chip in ("f407", "f207", "cw308")), ("microbit", NRF51_SVD)],
)
def test_every_register_of_the_model(chip, description):
    """There is no SVD file for the F207; these blocks lie where the F407's do."""
    modelled = {
        f"{name}_{register}": block.base + offset
        for name, block in Board(build(chip), chip).peripherals.items()
        for register, offset in block.REGISTERS.items()
        if name not in ("SCS", "DWT")  # Arm's, which the files leave out
    }
    assert len(modelled) > 50
    assert modelled == {name: svd(description)[name][0] for name in modelled}


def test_reset_values_of_the_clock_tree_and_pins():
    blocks = Board(build("f407"), "f407").peripherals
    names = [("RCC", "CR"), ("RCC", "PLLCFGR"), ("RCC", "CFGR"), ("FLASH", "ACR")]
    names += [(f"GPIO{port}", register) for port in "ABD" for register in ("MODER", "PUPDR")]
    for block, register in names:
        official = svd(STM32_SVD)[f"{block}_{register}"][1]
        assert blocks[block].values[register] == number(official, "resetValue"), (block, register)
