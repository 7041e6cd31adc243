"""`gibbon tvla`: the masked hardware shows no leak where the same test finds one in each control."""

import numpy as np
import pytest
from scipy import stats

from gibbon import parameter_set
from gibbon.config import Config
from gibbon.leakage.assessment import assess
from gibbon.leakage.bench import load_bench
from gibbon.leakage.experiment import Experiment
from gibbon.measure.floor import floor_cycles

SHORT_WINDOWS = ("key-load", "prf-msg", "fors-leaf", "chain")
QUICK = ("tvla", "--preset", "masked", "--window", "fors-leaf")


def assessed(preset, traces, name="SHAKE-128f", **settings):
    return assess(Experiment(preset and Config.preset(preset), parameter_set(name), **settings), traces)


@pytest.fixture
def tvla(cold_cli):
    """With the bench already built, so that no note about that is printed."""
    load_bench(Config.preset("masked"))
    return cold_cli


@pytest.mark.parametrize("window", SHORT_WINDOWS)
def test_masked_leaks_only_with_its_masks_off(window):
    masked, control = (assessed("masked", 1000, window=window, masks=masks) for masks in (True, False))
    assert not masked.first_order.leaks
    assert masked.register is None
    assert control.first_order.leaks
    assert len(control.first_order.t) == len(masked.first_order.t)


def test_the_chain_window_spans_the_prf_and_every_step():
    chain, leaf = (assessed("masked", 200, window=window, masks=False) for window in ("chain", "fors-leaf"))
    cycles, leaking = len(chain.first_order.t), chain.first_order.leaking_cycles
    assert cycles - len(leaf.first_order.t) == 14 * 25
    assert leaking[0] < cycles - 16 * 24
    assert leaking[-1] > cycles - 10
    assert ".u_keccak." in chain.register


def test_a_key_that_is_loaded_whole_leaks_on_its_way_in():
    assert ".u_in_fifo." in assessed("masked", 200, with_key_load=True, plain_key=True).register
    assert not assessed("masked", 200, plain_key=True).first_order.leaks


def test_default_leaks(cold_cli):
    result = cold_cli.json("tvla", "--traces", 1000, status=1)
    assert (result["traces"], result["window"], result["leaks"], result["cut"]) == (1000, "chain", True, False)
    assert result["max_t"] > result["threshold"] >= 4.5
    assert result["register"].endswith(".u_keccak.state_q")


def test_the_cpu_leaks():
    result = assessed(None, 200, cycles=5000)
    assert result.first_order.leaks
    assert result.register.startswith("u_soc.")


def test_whole_signatures_leak_the_key_only_with_masks_off():
    masked, control = (assessed("masked", 200, window="signature", cycles=2000, masks=masks) for masks in (True, False))
    assert (masked.first_order.leaks, control.first_order.leaks) == (False, True)


def test_a_signature_is_recorded_to_its_end():
    """The hardware checks PK.root before it gives a signature, so this also shows that each key is sound."""
    small = "SHAKE:n=16,h=4,d=2,a=2,k=2,lg_w=4"
    floor = floor_cycles(Config.preset("masked"), parameter_set(small), "sign", 32)
    assert floor < len(assessed("masked", 4, small, window="signature").first_order.t) < 1.3 * floor


def test_saved_traces_give_the_reported_t(tvla, tmp_path):
    result = tvla.json(*QUICK, "--traces", 301, "--noise", 5, "--save", "out", "--plot", "t.png")
    traces, fixed = (
        np.concatenate([np.load(path) for path in sorted(tmp_path.glob(f"out/{kind}-*.npy"))])
        for kind in ("traces", "fixed")
    )
    assert traces.shape == (301, result["cycles"])
    t = np.abs(stats.ttest_ind(*(traces[kind].astype(float) for kind in (fixed, ~fixed)), equal_var=False).statistic)
    assert (t.max(), t.argmax()) == (pytest.approx(result["max_t"]), result["cycle"])
    assert traces.std(axis=0).min() == pytest.approx(5, rel=0.2)
    assert (tmp_path / "t.png").read_bytes().startswith(b"\x89PNG")
    assert "already holds traces" in tvla.refuses(*QUICK, "--save", "out")
    assert "already exists" in tvla.refuses(*QUICK, "--plot", "t.png")


def test_threads_a_cluster_and_a_resumed_run_agree(tvla):
    from distributed import LocalCluster

    alone = tvla.json(*QUICK, "--traces", 750, "--jobs", 1)
    assert tvla.json(*QUICK, "--traces", 250, "--seed", 2, "--state", "other")["max_t"] != alone["max_t"]
    assert "its seed is 2, not 1" in tvla.refuses(*QUICK, "--state", "other")
    tvla(*QUICK, "--traces", 250, "--state", "state")
    assert tvla.json(*QUICK, "--traces", 750, "--state", "state", "--jobs", 3) == alone
    settings = {"host": "127.0.0.1", "protocol": "tcp", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **settings) as cluster:
        assert tvla.json(*QUICK, "--traces", 750, "--scheduler", cluster.scheduler_address) == alone
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--traces 3", "at least 4"),
        ("--noise nan", "--noise"),
        ("--window tree", "--window"),
        ("--on host", "--on"),
        ("--preset boot", "no signing key"),
        ("--preset masked --set SHA2-128f", "lacks SLH-DSA-SHA2-128f"),
        ("--preset shake --window fors-leaf", "needs hash_unit"),
        ("--plot t.gif", "must end in"),
        ("--plot nowhere/t.png", "folder does not exist"),
        ("--preset masked --state .", "is a folder"),
        ("--save out --scheduler nonsense://", "cannot be used with --scheduler"),
    ],
)
def test_bad_input_is_named(tvla, arguments, cause):
    assert cause in tvla.refuses("tvla", *arguments.split())


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["masked", "hardened"])
@pytest.mark.parametrize("window", SHORT_WINDOWS)
def test_100000_traces_show_no_leak(cold_cli, preset, window):
    arguments = ("tvla", "--preset", preset, "--window", window)
    assert cold_cli.json(*arguments, "--traces", 100_000)["leaks"] is False
    assert cold_cli.json(*arguments, "--masks", "off", status=1)["leaks"] is True


@pytest.mark.slow
def test_1000_whole_signatures_show_no_leak(cold_cli):
    result = cold_cli.json("tvla", "--preset", "masked", "--window", "signature", "--traces", 1000)
    assert (result["leaks"], result["cut"]) == (False, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        *(f"--on soc-software --window {window}" for window in (*SHORT_WINDOWS, "signature")),
        *(f"--preset unit --window {window}" for window in SHORT_WINDOWS),
        "--preset shake",
        "--preset sha2 --with-key-load",
    ],
)
def test_unmasked_targets_leak(cold_cli, arguments):
    assert cold_cli.json("tvla", *arguments.split(), status=1)["leaks"] is True
