"""The errors that Gibbon raises. Each message is one line that names the cause and holds no secret."""


class GibbonError(Exception):
    """Base of the errors below."""


class InputError(GibbonError, ValueError):
    """An argument or a file cannot be used."""


class UnsupportedSetError(InputError):
    """The hardware configuration lacks the parameter set."""


class ToolError(GibbonError):
    """A tool is missing, cannot be installed, or failed."""


class HardwareError(GibbonError):
    """The simulated hardware or its driver reported a fault."""
