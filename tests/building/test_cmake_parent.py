"""A parent CMake project's own settings neither break the build nor are overridden."""

import json
import re

import pytest

from mupq.catalogue import ROOT
from mupq.library import run_tool

# Each of these would stop the build or change its sources, if it were taken as it comes.
AWKWARD = """
set(CMAKE_C_STANDARD 90)
set(CMAKE_UNITY_BUILD ON)
set(BUILD_SHARED_LIBS ON)
set(CMAKE_C_CLANG_TIDY false)
set(LIB_SOURCES missing.c)
set(LIB_DEFINES saber_wipe=0)
set(VARIANT theirs)
add_compile_options(-Wall -Wpedantic -Wconversion -Werror -Werror=declaration-after-statement)
include_directories(theirs)
"""
AFTERWARDS = """
add_library(wrapper wrapper.c)
set_target_properties(wrapper PROPERTIES C_CLANG_TIDY "" C_STANDARD 99)
target_link_libraries(wrapper PRIVATE saber::saber)
add_executable(main main.c)
set_target_properties(main PROPERTIES C_CLANG_TIDY "")
target_link_libraries(main PRIVATE wrapper)
if(CMAKE_PROJECT_VERSION OR NOT VARIANT STREQUAL "theirs" OR CMAKE_C_FLAGS MATCHES freestanding)
  message(FATAL_ERROR "the library has changed its parent's variables")
endif()
"""


def configured(folder, before, after="", *settings):
    """The commands for the library's sources. Their path has spaces and brackets."""
    library = folder / "third party [2]"
    library.symlink_to(ROOT)
    lines = ["cmake_minimum_required(VERSION 3.20)", "project(parent C)", before]
    lines += [f'add_subdirectory("{library.name}" saber)', after]
    (folder / "CMakeLists.txt").write_text("\n".join(lines))
    command = ["cmake", "-S", folder, "-B", folder / "out", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    run_tool([*command, *settings])
    rows = json.loads((folder / "out" / "compile_commands.json").read_text())
    commands = [row["command"] for row in rows if "saber.dir" in row["command"]]
    assert len(commands) > 20
    return commands


@pytest.mark.parametrize(
    ("before", "after", "setting", "level"),
    [
        ("", "", "-DCMAKE_C_FLAGS=", "-O2"),
        ("", "", "-DCMAKE_C_FLAGS=-Os", "-Os"),
        ("", "", "-DCMAKE_BUILD_TYPE=MinSizeRel", "-Os"),
        ("add_compile_options(-Og)", "", "-DCMAKE_C_FLAGS=", "-Og"),
        ("", "target_compile_options(saber PRIVATE -O1)", "-DCMAKE_C_FLAGS=", "-O1"),
    ],
)
def test_the_parents_level_is_the_last(before, after, setting, level, tmp_path):
    commands = configured(tmp_path, before, after, setting)
    assert {re.findall(r" (-O\w)", one)[-1] for one in commands} == {level}


def test_the_parents_frame_pointers_stay(tmp_path):
    commands = configured(tmp_path, "add_compile_options(-fno-omit-frame-pointer)")
    assert {re.findall(r"-f(no-)?omit-frame-pointer", one)[-1] for one in commands} == {"no-"}


def test_it_builds_and_runs_under_awkward_settings(tmp_path):
    (tmp_path / "theirs").mkdir()
    for name in ("bytes.h", "target.h", "call.h"):
        (tmp_path / "theirs" / name).write_text("#error the parent's header\n")
    wrapper = "#include <saber.h>\nint check(void) { return saber_self_test(); }\n"
    (tmp_path / "wrapper.c").write_text(wrapper)
    (tmp_path / "main.c").write_text("int check(void);\nint main(void) { return check(); }\n")
    configured(tmp_path, AWKWARD, AFTERWARDS, "-DCMAKE_C_FLAGS=-O0")
    run_tool(["cmake", "--build", tmp_path / "out"])
    run_tool([tmp_path / "out" / "main"])
