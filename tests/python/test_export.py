import shutil

import pytest

import gibbon
from gibbon import sources
from gibbon.toolchain import SIMULATION

ODD_NAME = "a b;'$(c)\"d"


def test_an_export_is_self_contained_and_has_the_configuration(cold_cli, tmp_path):
    (tmp_path / "chip.toml").write_text("keccak_rounds = 2\nsha2_lanes = 0\nmax_n = 24")
    cold_cli("export", "--config", "chip.toml", "--out", f"{ODD_NAME}/ip")
    folder = tmp_path / ODD_NAME / "ip"
    package = (folder / "rtl/gibbon_config_pkg.sv").read_text()
    for setting in ("keccak_lanes: 1,", "keccak_rounds: 2,", "sha2_lanes: 0,", "max_n: 24,"):
        assert setting in package
    listed = (folder / "files.f").read_text().splitlines()
    assert {folder / name for name in listed} == set(folder.glob("rtl/**/*.sv"))
    SIMULATION.run(
        "verilator", "--lint-only", "--top-module", "gibbon_top", "rtl/lint.vlt", "-F", "files.f", cwd=folder
    )
    library = [path.relative_to(folder) for path in folder.glob("lib/src/*.c")]
    SIMULATION.run("gcc", "-std=c11", "-ffreestanding", "-fsyntax-only", "-Ilib/include", *library, cwd=folder)


def test_an_edited_file_is_replaced_only_on_request(cold_cli, tmp_path):
    cold_cli("export", "--out", "ip")
    cold_cli("export", "--out", "ip")
    edited = tmp_path / "ip/rtl/bus/gibbon_top.sv"
    edited.write_text("// mine")
    (tmp_path / "ip/files.f").unlink()
    assert "gibbon_top.sv: already exists" in cold_cli.refuses("export", "--out", "ip")
    assert edited.read_text() == "// mine"
    assert not (tmp_path / "ip/files.f").exists()
    cold_cli("export", "--out", "ip", "--force")
    assert edited.read_bytes() == (sources.ROOT / "rtl/bus/gibbon_top.sv").read_bytes()


def test_a_refused_export_leaves_no_folders(tmp_path):
    (tmp_path / "files.f").write_text("mine.sv")
    with pytest.raises(gibbon.InputError, match="already exists"):
        gibbon.export(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["files.f"]


def test_the_sources_themselves_are_never_the_target(tmp_path, monkeypatch):
    for name in ("rtl", "lib", "integration", "sim"):
        shutil.copytree(sources.ROOT / name, tmp_path / name)
    monkeypatch.setattr(sources, "ROOT", tmp_path)
    with pytest.raises(gibbon.InputError, match="own sources"):
        gibbon.export(tmp_path, replace=True)
