#!/usr/bin/env python3
"""Prints src/jit/elementwise/coefficients.h, unformatted, and each fit's error on stderr."""

import math
import struct
import sys
from decimal import Decimal, getcontext
from typing import Callable, NamedTuple

getcontext().prec = 120
Polynomial = list[Decimal]


class Point(NamedTuple):
    x: Decimal
    y: Decimal
    weight: Decimal  # turns an error of y into the relative error of the function that uses it


def value(p: Polynomial, x: Decimal) -> Decimal:
    return p[0] + x * value(p[1:], x) if p else Decimal(0)


def least_squares(rows: list[list[Decimal]]) -> list[Decimal]:
    """The last column is the right-hand side."""
    size = len(rows[0]) - 1
    normal = [[sum((r[i] * r[j] for r in rows), Decimal(0)) for j in range(size + 1)]
              for i in range(size)]
    for i in range(size):
        pivot = [entry / normal[i][i] for entry in normal[i]]
        normal = [pivot if k == i else [a - row[i] * b for a, b in zip(row, pivot)]
                  for k, row in enumerate(normal)]
    return [row[-1] for row in normal]


def fit(points: list[Point], above: int, below: int,
        rounded: Callable[[Decimal], Decimal]) -> tuple[Polynomial, Polynomial]:
    """p / q with so many terms, and q(0) = 1. Each round fixes one more coefficient at its rounded
    value, so that the others make up for that."""
    order = sorted([(i, 0) for i in range(above)] + [(i, 1) for i in range(1, below)])
    parts = ([Decimal(0)] * above, [Decimal(1)] + [Decimal(0)] * (below - 1))
    for fixed in [0] * 8 + list(range(len(order))):
        scales = [weight / value(parts[1], x) for x, _, weight in points]
        for power, part in order[fixed:]:
            parts[part][power] = Decimal(0)
        rows = [[s * x ** power * (-y if part else 1) for power, part in order[fixed:]] +
                [s * (y * value(parts[1], x) - value(parts[0], x))]
                for (x, y, _), s in zip(points, scales)]
        for (power, part), solved in zip(order[fixed:], least_squares(rows)):
            parts[part][power] = solved
        power, part = order[fixed]
        parts[part][power] = rounded(parts[part][power])
    worst = max(abs(w * (value(parts[0], x) / value(parts[1], x) - y)) for x, y, w in points)
    print(f"{above} by {below} terms: {worst:.1e}", file=sys.stderr)
    return parts


def nodes() -> list[Decimal]:
    """Chebyshev's, between 0 and 1."""
    return [Decimal(f"{(1 - math.cos(math.pi * (i + 0.5) / 100)) / 2:.9f}") for i in range(100)]


def exp_points() -> list[Point]:
    """exp(r) = 1 + r + r^2 y"""
    reduced = [(2 * t - 1) * Decimal("0.3467") for t in nodes()]
    return [Point(r, (r.exp() - 1 - r) / r ** 2, r ** 2 / abs(r.exp() - 1)) for r in reduced]


def root_two_pi() -> Decimal:
    sixteenths = (Decimal(120 * k * k + 151 * k + 47) / 16 ** k /
                  (512 * k ** 4 + 1024 * k ** 3 + 712 * k * k + 194 * k + 15) for k in range(100))
    return (2 * sum(sixteenths, Decimal(0))).sqrt()


def tail_divisor(a: Decimal) -> Decimal:
    """exp(-a^2 / 2) over the normal distribution's tail beyond a."""
    if a > 3:
        fraction = a
        for k in range(2000, 0, -1):
            fraction = a + k / fraction
        return root_two_pi() * fraction
    series, term = Decimal(0), a
    for k in range(3, 400, 2):
        series, term = series + term, term * a * a / k
    return 1 / ((a * a / 2).exp() / 2 - series / root_two_pi())


def tail_points(limit: int, slope: Decimal) -> list[Point]:
    """tail_divisor(a) = 2 + slope a - a y"""
    places = [4 * t * limit / (4 + limit * (1 - t)) for t in nodes()]
    return [Point(a, slope + (2 - d) / a, a / d) for a in places for d in [tail_divisor(a)]]


def show(name: str, p: Polynomial) -> None:
    terms = ", ".join(repr(float(c)) for c in p)
    print(f"static const polynomial {name} = {{{len(p)}, {{{terms}}}}};")


def main() -> None:
    print("/* Written by tools/fit/coefficients.py. The constant term comes first. */")
    print("#ifndef XS_ELEMENTWISE_COEFFICIENTS_H\n#define XS_ELEMENTWISE_COEFFICIENTS_H\n")
    print("typedef struct {\n    int count;\n    double terms[11];\n} polynomial;\n")
    for name, code, exp_terms, limit, above, below in (("SINGLE", "f", 5, 15, 4, 5),
                                                       ("DOUBLE", "d", 10, 39, 10, 11)):
        def rounded(x: Decimal) -> Decimal:
            return Decimal(struct.unpack(code, struct.pack(code, float(x)))[0])
        show(f"{name}_EXP", fit(exp_points(), exp_terms, 1, rounded)[0])
        p, q = fit(tail_points(limit, rounded(root_two_pi())), above, below, rounded)
        show(f"{name}_TAIL_P", p)
        show(f"{name}_TAIL_Q", q)
    print("\n#endif")


if __name__ == "__main__":
    main()
