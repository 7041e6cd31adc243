"""Where the lanes' cycles go."""

from collections.abc import Mapping

# Each share's counter in gibbon_sim_counts, and what it means. The last share is all that the others leave.
SHARES = {
    "hashing": ("lane_cycles", "a lane does a round"),
    "absorbing": ("lane_loading", "a lane holds a job, but takes its input or hands over its result"),
    "idle_walking": ("idle_walking", "in a tree walk, waiting for an input row, for the scheduler or for the last job"),
    "idle_output": ("idle_output", "while the result goes out"),
    "idle_input": ("idle_input", "waiting for the key, the message or the signature"),
    "idle_other": (None, "set-up, indices, the verdict, and the driver's own time"),
}


def lane_profile(counts: Mapping[str, float], lane_cycles: float) -> dict[str, float]:
    """Shares of `lane_cycles`, which is the operation's cycles times the lanes of its family."""
    shares = {name: counts[counter] / lane_cycles for name, (counter, _) in SHARES.items() if counter}
    return shares | {"idle_other": 1 - sum(shares.values())}
