import argparse
import logging
import math
from typing import TYPE_CHECKING, Any

from gibbon.cli import campaigns, options
from gibbon.cli.report import Report
from gibbon.errors import InputError
from gibbon.files import Output, write_outputs
from gibbon.leakage.experiment import DEFAULT_CYCLES, WINDOWS, Experiment
from gibbon.parameters import parameter_set

if TYPE_CHECKING:
    from gibbon.leakage.assessment import Assessment, TTrace

log = logging.getLogger(__name__)

SUMMARY = "test for power leakage of the secret key: fixed against random, on the RTL's toggles"

_PLOT_FORMATS = ("png", "svg", "pdf")
_LEAST_TRACES = 4  # Two in each class.
_SOUND_TRACES = 200


def _sigma(text: str) -> float:
    try:
        sigma = float(text)
    except ValueError:
        sigma = math.nan
    if not 0 <= sigma <= 1e6:
        raise argparse.ArgumentTypeError("must be a number from 0 to 1000000")
    return sigma


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--traces", metavar="N", type=options.number_up_to(10**9), default=1000, help="of both classes together (1000)")
    add("--window", choices=WINDOWS, default="chain", help="the part of signing that is recorded (chain)")
    add("--set", metavar="NAME", help="the parameter set (SHAKE-128f, or SHA2-128f without a Keccak lane)")
    add("--on", choices=DEFAULT_CYCLES, default="engine", help="the IP alone (the default), or the SoC's CPU alone")
    add("--masks", choices=("on", "off"), default="on", help="off makes every mask zero, as a control")
    add("--with-key-load", action="store_true", help="start each trace before the key is loaded")
    add("--plain-key", action="store_true", help="load a masked build's key whole, and not in shares")
    add("--noise", metavar="SIGMA", type=_sigma, default=0.0, help="add Gaussian noise, in toggles")
    cuts = ", ".join(f"{cycles:,} on {target}" for target, cycles in DEFAULT_CYCLES.items())
    add("--cycles", metavar="N", type=options.number_up_to(1 << 27), help=f"cut each trace here ({cuts})")
    add("--plot", metavar="FILE", type=options.path, help=f"draw the t-traces: .{', .'.join(_PLOT_FORMATS)}")
    add("--save", metavar="DIR", type=options.path, help="write the traces there as NumPy files")
    campaigns.add_campaign_options(parser)
    options.add_force_option(parser)


def run(args: argparse.Namespace) -> Report:
    experiment = _chosen_experiment(args)
    plot = _checked_plot(args)
    if args.save and args.scheduler:
        raise InputError("--save writes on this machine, so it cannot be used with --scheduler")

    from gibbon.leakage.assessment import assess  # NumPy is slow to import.
    from gibbon.leakage.saving import prepare_folder

    if args.save:
        resuming = bool(args.state and args.state.is_file() and args.state.stat().st_size)
        prepare_folder(args.save, replace=args.force, resuming=resuming)
    with campaigns.run_bar("tvla", args.traces) as progress:
        result = assess(experiment, args.traces, campaigns.chosen_execution(args), save=args.save, progress=progress)
    if args.traces < _SOUND_TRACES:
        log.info("with fewer than %d traces t is not normal, and may pass the threshold by chance", _SOUND_TRACES)
    if not (experiment.config and experiment.config.masked):
        log.info("nothing is masked here; --preset masked, on the engine, is the protected hardware")

    hardware = experiment.on if experiment.config is None else args.config or args.preset or "default"
    title = f"{hardware}{'' if experiment.masks else ', masks off'}: {experiment.params}, {experiment.window} window"
    title += f", {args.traces:,} traces of {len(result.first_order.t):,} cycles"
    if plot:
        from gibbon.leakage.plot import draw

        write_outputs([(plot, draw(result, title, _plot_format(args)))])
    return _report(experiment, args.traces, result, title)


def _chosen_experiment(args: argparse.Namespace) -> Experiment:
    if args.traces < _LEAST_TRACES:
        raise InputError(f"--traces must be at least {_LEAST_TRACES}")
    config = options.chosen_config(args)
    [usual] = options.usual_sets(config, [parameter_set("SHAKE-128f" if config.keccak_lanes else "SHA2-128f")])
    return Experiment(
        config if args.on == "engine" else None,
        usual if args.set is None else parameter_set(args.set),
        args.window,
        masks=args.masks == "on",
        with_key_load=args.with_key_load,
        plain_key=args.plain_key,
        noise=args.noise,
        cycles=args.cycles,
        seed=args.seed,
    )


def _plot_format(args: argparse.Namespace) -> str:
    return str(args.plot.suffix).lower().removeprefix(".")


def _checked_plot(args: argparse.Namespace) -> Output | None:
    if args.plot is None:
        return None
    if _plot_format(args) not in _PLOT_FORMATS:
        raise InputError(f"{args.plot}: a plot's name must end in .{', .'.join(_PLOT_FORMATS)}")
    plot = Output(args.plot, args.force)
    plot.check([*options.config_files(args), *filter(None, [args.state, args.save])])
    return plot


def _report(experiment: Experiment, traces: int, result: "Assessment", title: str) -> Report:
    first, second = result.first_order, result.second_order

    def figures(order: "TTrace") -> dict[str, Any]:
        leaking = order.leaking_cycles
        return {
            "max_t": order.max_t,
            "leaks": order.leaks,
            "cycle": order.worst_cycle,
            "leaking_cycles": len(leaking),
            "first_leaking_cycle": leaking[0] if leaking else None,
        }

    def verdict(name: str, order: "TTrace") -> str:
        leaking = order.leaking_cycles
        found = f"LEAKS in {len(leaking):,} cycles, from cycle {leaking[0]:,}" if leaking else "no leak found"
        return f"{name:<14}max |t| {order.max_t:.2f} in cycle {order.worst_cycle:,}; {found}"

    cut = len(first.t) == experiment.most_cycles
    fields = {
        "on": experiment.on,
        "set": experiment.params.name,
        "window": experiment.window,
        "masks": "on" if experiment.masks else "off",
        "seed": experiment.seed,
        "noise": experiment.noise,
        "traces": traces,
        "cycles": len(first.t),
        "cut": cut,
        "threshold": first.threshold,
        **figures(first),
        "register": result.register,
        "second_order": figures(second),
    }
    lines = [
        title + (" (cut there; see --cycles)" if cut else ""),
        f"threshold:    {first.threshold:.2f}",
        verdict("first order:", first),
        *([f"register:     {result.register}"] if result.register else []),
        verdict("second order:", second),
    ]
    return Report(fields, "\n".join(lines), ok=not first.leaks)
