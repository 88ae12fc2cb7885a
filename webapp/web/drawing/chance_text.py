"""Formats probabilities and very large integers for display in the worlds lab and the coach."""

from decimal import Decimal


def long_number(digits: str) -> dict[str, object]:
    """Split a large integer into the pieces for showing it in full and in scientific notation.

    `digits` is the integer as a decimal string. "groups" in the result lists its digits in
    threes, and the other two entries give it to three significant figures.

    >>> long_number("1234567")
    {'groups': ['1', '234', '567'], 'mantissa': '1.23', 'exponent': 6}
    """
    mantissa, exponent = f"{Decimal(digits):.2e}".split("e")
    groups = f"{Decimal(digits):,}".split(",")
    return {"groups": groups, "mantissa": mantissa, "exponent": int(exponent)}


def chance_text(chance: float, places: int = 0) -> str:
    """Write a probability as a percentage, using 0% and 100% only for certainties.

    >>> chance_text(0), chance_text(0.004), chance_text(0.256, 1), chance_text(0.9999, 1)
    ('0%', '<1%', '25.6%', '>99.9%')
    """
    step = 10.0 ** -(places + 2)
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < step / 2:
        return f"<{step:.{places}%}"
    return f">{1 - step:.{places}%}" if chance >= 1 - step / 2 else f"{chance:.{places}%}"
