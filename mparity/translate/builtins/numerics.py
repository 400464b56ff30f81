"""Polynomials, transforms, interpolation and solvers."""

from mparity.translate.builtins.entries import Form, builtin

BUILTINS = (
    builtin("polyval", Form("v x", "np.polyval(a, b)")),
    builtin(
        "polyfit",
        Form(
            "V V n", "np.polyfit(a, b, c)", rank=1, example="y = polyfit([1 2 3 4.5], [2 1 5 3], 2)"
        ),
    ),
    builtin("roots", Form("v", "np.roots(a)", rank=1)),
    builtin("poly", Form("v", "np.poly(a)", rank=1)),
    builtin("conv", Form("v v", "np.convolve(a, b)", rank=1)),
    *(
        builtin(
            name,
            Form("v", f"np.fft.{name}(a)", rank=1),
            Form("m", f"np.fft.{name}(a, axis=0)"),
            Form("v n", f"np.fft.{name}(a, b)", rank=1),
        )
        for name in ("fft", "ifft")
    ),
    builtin("fftshift", Form("x", "np.fft.fftshift(a)")),
)
