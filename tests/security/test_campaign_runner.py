"""The runner that `tvla` and `faults` share, on a campaign that needs no hardware."""

import threading
import time
from dataclasses import dataclass, field

import numpy as np
import pytest

from gibbon.campaign.runner import Execution, run_campaign, run_seed
from gibbon.campaign.state_file import StateFile
from gibbon.errors import InputError, ToolError


@dataclass
class Listing:
    """Lists its runs' seeds, so that a run that is lost, repeated or out of order shows."""

    seed: int = 1
    fail_at: int | None = None
    chunk: int = 7
    performed: list = field(default_factory=list)

    def settings(self):
        return {"seed": self.seed}

    def run(self, runs, check):
        if self.fail_at in runs:
            raise KeyboardInterrupt
        time.sleep(run_seed(0, runs.start) % 10 / 1000)  # Chunks end out of order.
        self.performed += runs
        return {"seeds": np.array([run_seed(self.seed, index) for index in runs], np.uint64)}

    def merge(self, total, part):
        return {"seeds": np.concatenate([total["seeds"], part["seeds"]])}


def listed(campaign, runs, **execution):
    return run_campaign(campaign, runs, Execution(**execution))["seeds"].tolist()


def expected(runs):
    return [run_seed(1, index) for index in range(runs)]


@pytest.mark.parametrize("jobs", [None, 1, 5])
def test_the_result_does_not_depend_on_the_jobs(jobs):
    assert listed(Listing(), 100, jobs=jobs) == expected(100)


def test_seeds_differ_between_runs_and_between_campaigns():
    assert len({run_seed(seed, index) for seed in range(30) for index in range(30)}) == 900


def test_an_interrupted_campaign_continues_where_it_was(tmp_path):
    state = tmp_path / "state"
    with pytest.raises(KeyboardInterrupt):
        listed(Listing(fail_at=50), 100, state=state)
    assert listed(again := Listing(), 100, state=state) == expected(100)
    assert sorted(again.performed) == list(range(49, 100))
    assert list(tmp_path.iterdir()) == [state]


def test_a_finished_campaign_can_be_read_again_or_extended(tmp_path):
    state = tmp_path / "state"
    listed(Listing(), 30, state=state)
    assert listed(again := Listing(), 30, state=state) == expected(30)
    assert listed(again, 45, state=state) == expected(45)
    assert sorted(again.performed) == list(range(30, 45))


def test_a_stopped_campaign_stops_the_chunks_in_flight():
    started = threading.Event()

    class Endless(Listing):
        def run(self, runs, check):
            if runs.start == 0:
                started.wait()
                raise KeyboardInterrupt
            started.set()
            for _ in range(1000):
                check()
                time.sleep(0.01)
            self.performed += runs

    with pytest.raises(KeyboardInterrupt):
        listed(campaign := Endless(), 100, jobs=2)
    assert campaign.performed == []


@pytest.mark.parametrize(
    ("damage", "campaign", "runs", "cause"),
    [
        (lambda data: data, Listing(seed=2), 30, "its seed is 1, not 2"),
        (lambda data: data, Listing(), 10, "already holds 20 runs"),
        (lambda data: data[:-40], Listing(), 30, "damaged"),
        (lambda data: data[:200] + bytes(20) + data[220:], Listing(), 30, "damaged"),
        (lambda data: b"somebody's notes", Listing(), 30, "not a campaign's state"),
    ],
)
def test_a_state_that_does_not_fit_is_refused_and_kept(tmp_path, damage, campaign, runs, cause):
    state = tmp_path / "state"
    listed(Listing(), 20, state=state)
    state.write_bytes(content := damage(state.read_bytes()))
    with pytest.raises(InputError, match=cause):
        listed(campaign, runs, state=state)
    assert state.read_bytes() == content


def test_two_campaigns_cannot_share_a_state(tmp_path):
    with StateFile(tmp_path / "state", {}), pytest.raises(InputError, match="another campaign is using it"):
        listed(Listing(), 10, state=tmp_path / "state")


def test_a_malformed_scheduler_address_is_named():
    with pytest.raises(ToolError, match="Dask scheduler nonsense://"):
        listed(Listing(), 10, scheduler="nonsense://")
