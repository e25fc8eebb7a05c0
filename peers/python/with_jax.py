"""The gradient in JAX, compiled, in float64 on the CPU."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import jax

from serve import Gradient, Problem, serve

jax.config.update("jax_platforms", "cpu")
jax.config.update("jax_enable_x64", True)
jax.config.update("jax_cpu_enable_async_dispatch", False)  # saves a change of thread in each call


def gradient(logistic: bool, by_columns: bool, x: jax.Array, y: jax.Array, w: jax.Array) -> jax.Array:
    z = w @ x if by_columns else x @ w
    r = (jax.nn.sigmoid(z) if logistic else z) - y
    return (1 if logistic else 2) / len(y) * (x @ r if by_columns else r @ x)


@cache
def compiled(logistic: bool, by_columns: bool) -> Callable[..., jax.Array]:
    return jax.jit(partial(gradient, logistic, by_columns))


def finish(function: Callable[..., jax.Array], *arrays: jax.Array) -> jax.Array:
    return function(*arrays).block_until_ready()


def ways(p: Problem) -> Iterator[Gradient]:
    # JAX stores every array by rows, so column order means storing the transpose.
    for by_columns in (False, True):
        arrays = map(jax.numpy.array, (p.x.T if by_columns else p.x, p.y, p.w))
        yield partial(finish, compiled(p.logistic, by_columns), *arrays)


serve(f"JAX {jax.__version__}", ways)
