# SPDX-License-Identifier: Apache-2.0
"""How figures are titled and printed."""

TITLES = {
    "cycles": "Cycles",
    "total_cycles": "Total cycles",
    "driver_cycles": "Cycles from C",
    "block_cycles": "Cycles a block",
    "digest_block_cycles": "Cycles a block of digest",
    "driver_cycles_os": "Cycles from C at -Os",
    "cycles_spread": "Spread of cycles",
    "chained_cycles": "Cycles a chained multiplication",
    "interval": "Cycles between results",
    "lut": "LUT",
    "ff": "FF",
    "dsp": "DSP",
    "bram18": "bram18",
    "alm": "ALM",
    "m20k": "M20K",
    "elut": "elut",
    "cost": "Cost",
    "dsp_cycles": "DSP x cycles",
    "dsp_chained_cycles": "DSP x chained cycles",
    "ecp5_cycles": "ECP5 cycles",
    "fmax_mhz": "ECP5 MHz",
    "fmax_low_mhz": "Lowest ECP5 MHz",
    "fmax_high_mhz": "Highest ECP5 MHz",
    "time_us": "ECP5 microseconds",
    "per_second": "ECP5 results a second",
    "ecp5_lut": "ECP5 LUT",
    "ecp5_elut": "ECP5 elut",
    "gmp_us": "GMP gcdext microseconds",
    "cpu_us": "CPU microseconds",
    "area_time": "ECP5 elut x microseconds",
}


def title(figure: str) -> str:
    """A column's heading."""
    return TITLES.get(figure, figure.replace("_", " ").capitalize())


def number(value: float) -> str:
    """A figure at the precision that a reader wants."""
    if abs(value) >= 1e6:
        mantissa, exponent = f"{value:.2e}".split("e")
        return f"{mantissa}e{int(exponent)}"
    if abs(value) >= 1000 or value == int(value):
        return f"{value:,.0f}"
    return f"{value:.1f}" if abs(value) >= 10 else f"{value:.2f}"
