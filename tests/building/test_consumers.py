"""Other people's builds: each takes the library from outside the checkout, and runs in QEMU."""

import re
import shutil
import subprocess
import tarfile

import pytest

from mupq.catalogue import DEFAULT_SCHEME, DEFAULT_VARIANT, PACKAGE, ROOT, schemes
from mupq.library import BuildError, run_tool
from mupq.links import qemu
from mupq.sets import owners, parameters
from tests.support.bills import checked_bill
from tests.support.tiers import case

M4 = ["-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"]


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    run_tool(["make", "-s", "dist", f"BUILD={folder}"])
    (archive,) = (folder / "dist").iterdir()
    return archive


@pytest.fixture(scope="module")
def unpacked(package):
    folder = package.parent.parent / "a name with spaces"
    shutil.unpack_archive(package, folder)
    (source,) = folder.iterdir()
    return source


@pytest.fixture(scope="module")
def git_url(unpacked, tmp_path_factory):
    repository = shutil.copytree(unpacked, tmp_path_factory.mktemp("git") / "saber")
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Import"]):
        run_tool([*git, *arguments])
    return repository.as_uri()


@pytest.fixture
def example(unpacked, tmp_path):
    return shutil.copytree(unpacked / "examples" / "firmware", tmp_path / "firmware")


def check_in_qemu(elf, core="m4"):
    done = qemu.run(core, elf)
    titles = (parameters(name).title for name in schemes()[DEFAULT_SCHEME].sets)
    wanted = [f"{title}: both sides hold the same secret" for title in titles]
    assert (done.returncode, done.stdout.splitlines()) == (0, wanted)


def cmake(example, *settings):
    toolchain = f"-DCMAKE_TOOLCHAIN_FILE={example / 'cortex-m.cmake'}"
    log = run_tool(["cmake", "-S", example, "-B", example / "build", toolchain, *settings])
    run_tool(["cmake", "--build", example / "build"])
    return example / "build" / "firmware.elf", log


def install(unpacked, prefix, *settings):
    build = f"BUILD={prefix.parent / 'objects'}"
    run_tool(["make", "-s", "-C", unpacked, "install", f"PREFIX={prefix}", build, *settings])


def test_make_install_with_pkg_config_and_the_readme_code(unpacked, example, tmp_path):
    install(unpacked, tmp_path / "installed")
    prefix = (tmp_path / "installed").rename(tmp_path / "moved")
    flags = run_tool(["pkg-config", "--cflags", "--libs", prefix / "lib/pkgconfig/saber.pc"])
    blocks = re.findall(r"```c\n(.*?)```", (unpacked / "README.md").read_text(), re.DOTALL)
    assert blocks
    (example / "readme.c").write_text("\n".join(blocks))
    command = ["arm-none-eabi-gcc", *M4, "-O2", "-Wall", "-Wextra", "-Werror", "-nostartfiles"]
    command += [f"-T{example / 'firmware.ld'}", *example.glob("*.c"), *flags.split()]
    run_tool([*command, "-o", tmp_path / "firmware.elf"])
    check_in_qemu(tmp_path / "firmware.elf")


def test_make_install_spares_a_foreign_header(unpacked, tmp_path):
    foreign = tmp_path / "prefix" / "include" / "api.h"
    foreign.parent.mkdir(parents=True)
    foreign.write_text("theirs")
    with pytest.raises(BuildError, match="belongs to another library"):
        install(unpacked, tmp_path / "prefix", "VARIANT=ref", "SETS=lightsaber", "OPT=debug")
    assert foreign.read_text() == "theirs"


@pytest.mark.parametrize(
    ("compiler", "abi", "lto"),
    [("gcc", "softfp", True), case("clang", "soft", False, checked=False)],
)
def test_find_package_after_make_install(compiler, abi, lto, unpacked, example, tmp_path):
    clang = compiler == "clang"
    settings = [f"FLOAT_ABI={abi}"] + ["LTO=1"] * lto + ["CC=clang"] * clang
    install(unpacked, tmp_path / "prefix", *settings)
    found = f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}"
    check_in_qemu(cmake(example, found, f"-DFLOAT_ABI={abi}", f"-DCLANG={clang}")[0])


def test_find_package_after_cmake_install(unpacked, example, tmp_path):
    toolchain = f"-DCMAKE_TOOLCHAIN_FILE={example / 'cortex-m.cmake'}"
    settings = ["-DFLOAT_ABI=softfp", "-DCLANG=ON"]
    run_tool(["cmake", "-S", unpacked, "-B", tmp_path / "objects", toolchain, *settings])
    run_tool(["cmake", "--build", tmp_path / "objects"])
    installing = ["cmake", "--install", tmp_path / "objects", "--prefix", tmp_path / "prefix"]
    run_tool(installing)
    run_tool(installing)  # over its own files
    check_in_qemu(cmake(example, f"-DCMAKE_PREFIX_PATH={tmp_path / 'prefix'}", *settings)[0])

    foreign = tmp_path / "prefix" / "include" / "api.h"
    foreign.write_text("theirs")
    with pytest.raises(BuildError, match=r"belongs\s+to\s+another\s+library"):
        run_tool(installing)
    assert foreign.read_text() == "theirs"


def test_fetch_content_from_git_with_clang_lto_and_another_keccak(git_url, example):
    lto = ["-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON", "-DCMAKE_BUILD_TYPE=Release"]
    settings = [f"-DSABER_GIT={git_url}", "-DCLANG=ON", "-DSABER_KECCAK=compact"]
    elf, log = cmake(example, *settings, *lto)
    assert f"variant {DEFAULT_VARIANT}, Keccak compact" in log
    check_in_qemu(elf)


@pytest.mark.parametrize(
    ("cpu", "variant", "core"),
    [case("cortex-m4", "m4fspeed", "m4", checked=False), ("cortex-m3", "m3speed", "m3")],
)
def test_fetch_content_from_the_package_follows_the_core(cpu, variant, core, package, example):
    settings = [f"-DCPU={cpu}", "-DFLOAT_ABI=soft", "-DCMAKE_BUILD_TYPE=MinSizeRel"]
    elf, log = cmake(example, f"-DSABER_PACKAGE={package}", *settings)
    assert f"variant {variant}," in log
    check_in_qemu(elf, core)


def test_cmake_names_the_variants_for_a_misspelt_one(package, example):
    with pytest.raises(BuildError, match=r"(?s)m4fsped is not one of:.*m4fspeed"):
        cmake(example, f"-DSABER_PACKAGE={package}", "-DSABER_VARIANT=m4fsped")


def configure_with_options(unpacked, folder, options, *settings):
    """A project that names its core in add_compile_options(), and not in CMAKE_C_FLAGS."""
    lines = ["cmake_minimum_required(VERSION 3.20)", "project(firmware C)"]
    lines += [f"add_compile_options({options})", f'add_subdirectory("{unpacked}" saber)']
    (folder / "CMakeLists.txt").write_text("\n".join(lines))
    cross = ["-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_C_COMPILER=arm-none-eabi-gcc"]
    cross += ["-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"]
    command = ["cmake", "-S", folder, "-B", folder / "build", *cross, *settings]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, " ".join((done.stdout + done.stderr).split())


def test_cmake_follows_compile_options_and_refuses_what_cannot_work(unpacked, tmp_path):
    m0 = "$<$<COMPILE_LANGUAGE:C>:-mcpu=cortex-m0> -mthumb"
    for options, settings, status, message in (
        ("-mthumb -mcpu=cortex-m4", [], 0, "variant m4fspeed,"),
        (m0, [], 0, "variant m0,"),
        ("-Os", [], 0, "sees no Cortex-M core"),
        (m0, ["-DSABER_VARIANT=m3fast"], 1, "m3fast cannot be built: a Cortex-M0 lacks thumb2"),
        (m0, ["-DSABER_VARIANT=m0", "-DSABER_KECCAK=xkcp"], 1, "XKCP_DIR= must be"),
    ):
        got, log = configure_with_options(unpacked, tmp_path, options, *settings)
        assert got == status and message in log, log


def test_gateway_and_device_agree_only_on_the_right_key(unpacked, tmp_path):
    folder = unpacked / "examples" / "key_exchange"
    output, built = run_tool(["make", "-s", "-C", folder, "run"]), unpacked / "build/key_exchange"
    assert "proved that it holds the same session key" in output

    gateway, stranger = built / "gateway", tmp_path / "stranger.pub"
    run_tool([gateway, "provision", stranger, tmp_path / "stranger.c"])
    with pytest.raises(BuildError, match="does not hold the secret key"):
        run_tool([folder / "run.sh", built / "device.elf", gateway, stranger])


def test_the_package_carries_a_ready_bundle(unpacked, example):
    folder = unpacked / "bundle" / "saber"
    files = [*example.glob("*.c"), *folder.glob("*.[cS]")]
    command = ["arm-none-eabi-gcc", *M4, "-nostartfiles", f"-T{example / 'firmware.ld'}"]
    run_tool([*command, f"-I{folder}", *files, "-o", example / "firmware.elf"])
    check_in_qemu(example / "firmware.elf")


def test_the_package_holds_every_tracked_file(unpacked):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    assert [n for n in run_tool(["git", "ls-files"]).split() if not (unpacked / n).exists()] == []


def test_the_packages_bill_lists_all_its_files(package, unpacked):
    names = checked_bill(unpacked / f"{PACKAGE}.cdx.json")
    with tarfile.open(package) as archive:
        files = {one.name.partition("/")[2] for one in archive if one.isfile()}
    assert files - names["file"] == {f"{PACKAGE}.cdx.json"}
    assert {"unicorn", "cyclonedx-python-lib"} < names["library"]
    assert names["cryptographic-asset"] == set(owners())
