"""The optimiser and learning-rate schedule that training and tuning share."""

import torch
from torch import Tensor, nn

MOST_GRADIENT = 5.0  # the norm at which gradients are clipped


class Optimiser:
    """AdamW over the weights that are not frozen.

    The rate rises during the `warm_up` share of the run, holds, and falls to zero over the last two thirds.
    """

    def __init__(self, network: nn.Module, rate: float, warm_up: float, weight_decay: float) -> None:
        self._rate, self._warm_up = rate, warm_up
        self._weights = [weight for weight in network.parameters() if weight.requires_grad]
        groups = [
            {"params": [weight for weight in self._weights if weight.ndim > 1], "weight_decay": weight_decay},
            {"params": [weight for weight in self._weights if weight.ndim <= 1], "weight_decay": 0.0},
        ]
        self.adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)

    def step(self, loss: Tensor, done: float) -> None:
        """`done` is the share of the run that has passed."""
        for group in self.adam.param_groups:
            group["lr"] = self._rate * min(done / self._warm_up, 1, 1.5 * (1 - done))
        self.adam.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self._weights, MOST_GRADIENT)
        self.adam.step()
