"""A small neural network of rectified linear layers, and Adam to train it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mazegame.arrays import Ints

Tensor = NDArray[np.float32]

_MEAN_DECAY, _SQUARE_DECAY, _TINY = 0.9, 0.999, 1e-8
_FLUSH_EVERY, _NEGLIGIBLE = 64, 1e-20


class Network:
    """All its weights and biases are views of one array, `parameters`."""

    def __init__(self, sizes: Sequence[int], parameters: Tensor) -> None:
        self.sizes, self.parameters = tuple(sizes), parameters
        self.layers = []
        for inputs, outputs in pairwise(sizes):
            weights, biases, parameters = np.split(
                parameters, np.cumsum([inputs * outputs, outputs])
            )
            self.layers.append((weights.reshape(inputs, outputs), biases))

    @classmethod
    def new(cls, sizes: Sequence[int], rng: np.random.Generator) -> Self:
        """He's initialisation; but the last layer starts small, so that no action is favoured."""
        count = sum((inputs + 1) * outputs for inputs, outputs in pairwise(sizes))
        network = cls(sizes, np.zeros(count, np.float32))
        for weights, _ in network.layers:
            weights[:] = rng.normal(0, np.sqrt(2 / len(weights)), weights.shape)
        network.layers[-1][0][:] /= 10
        return network

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.sizes, self.parameters)  # a copy must make its own views

    def __call__(self, inputs: Tensor) -> Tensor:
        return self._activations(inputs)[-1]

    def gradient(self, inputs: Tensor, actions: Ints, targets: Tensor, out: Network) -> None:
        """Of the mean Huber loss between each row's output for its action, and its target."""
        *activations, outputs = self._activations(inputs)
        rows, slope = np.arange(len(actions)), np.zeros_like(outputs)
        slope[rows, actions] = np.clip(outputs[rows, actions] - targets, -1, 1) / len(actions)
        for layer in reversed(range(len(self.layers))):
            np.matmul(activations[layer].T, slope, out=out.layers[layer][0])
            slope.sum(axis=0, out=out.layers[layer][1])
            if layer:
                slope = slope @ self.layers[layer][0].T
                slope *= activations[layer] > 0

    def _activations(self, inputs: Tensor) -> list[Tensor]:
        activations = [inputs]
        for layer, (weights, biases) in enumerate(self.layers, 1):
            sums = activations[-1] @ weights
            sums += biases
            activations.append(np.maximum(sums, 0, out=sums) if layer < len(self.layers) else sums)
        return activations


class Adam:
    def __init__(self, network: Network) -> None:
        self.network, self.updates = network, 0
        self.moments = np.zeros((2, len(network.parameters)), np.float32)  # mean, mean square
        self._gradient = Network(network.sizes, np.zeros_like(network.parameters))

    def fit(self, inputs: Tensor, actions: Ints, targets: Tensor, rate: float) -> None:
        """One step down the gradient."""
        self.network.gradient(inputs, actions, targets, self._gradient)
        gradient, (mean, square) = self._gradient.parameters, self.moments
        self.updates += 1
        mean += (1 - _MEAN_DECAY) * (gradient - mean)
        square += (1 - _SQUARE_DECAY) * (gradient * gradient - square)
        unbiased = (1 - _SQUARE_DECAY**self.updates) ** 0.5 / (1 - _MEAN_DECAY**self.updates)
        self.network.parameters -= rate * unbiased * mean / (np.sqrt(square) + _TINY)
        if self.updates % _FLUSH_EVERY == 0:  # a dead unit's would decay into slow denormals
            self.moments[np.abs(self.moments) < _NEGLIGIBLE] = 0
