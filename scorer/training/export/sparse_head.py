"""The detector's last layer, as it is exported."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from scorer.vision.networks.detector import LEAST_SCORE

# The third and coarsest level is silent, as training shows no pig large enough for it.
LEVELS = 2
REACH = 2  # cells to each side that a box depends on, through two 3 × 3 convolutions


class SparseHead(nn.Module):
    """Gives the boxes of Ultralytics' fused head, but works them out only where a pig may be.

    The output is 1 × 5 × cells: centre, width, height and score.
    """

    def __init__(self, head: Any) -> None:
        super().__init__()
        self.head = head
        self.i, self.f = head.i, head.f[:LEVELS]  # its place in the network, and the layers that feed it

    def forward(self, levels: Sequence[Tensor]) -> Tensor:
        return torch.cat([self._sightings(level, features) for level, features in enumerate(levels)]).T[None]

    def _sightings(self, level: int, features: Tensor) -> Tensor:
        logits = self.head.cv3[level](features)[0, 0]
        scores = logits.sigmoid()
        # The best cell always counts, so that no layer gets an empty batch.
        rows, columns = torch.nonzero((scores >= LEAST_SCORE) | (logits == logits.max())).unbind(1)
        first, second, last = self.head.cv2[level]
        hidden = _unpadded(first, _round_cells(features, rows, columns, REACH))
        # Beyond the picture's edge, the whole head would have padded with zeros.
        hidden = hidden * _round_cells(torch.ones_like(scores)[None, None], rows, columns, REACH - 1)
        probabilities = last(_unpadded(second, hidden)).reshape(-1, 4, self.head.reg_max).softmax(2)
        before, after = (probabilities * torch.arange(self.head.reg_max)).sum(2).split(2, dim=1)
        centres = torch.stack([columns, rows], 1) + 0.5 + (after - before) / 2
        boxes = torch.cat([centres, before + after], 1) * float(self.head.stride[level])
        return torch.cat([boxes, scores[rows, columns][:, None]], 1)


def _round_cells(features: Tensor, rows: Tensor, columns: Tensor, reach: int) -> Tensor:
    """A batch of square patches, one round each cell."""
    padded, steps = (
        functional.pad(features[0].permute(1, 2, 0), (0, 0, *[reach] * 4)),
        torch.arange(2 * reach + 1),
    )
    return padded[rows[:, None, None] + steps[:, None], columns[:, None, None] + steps].permute(0, 3, 1, 2)


def _unpadded(layer: Any, patches: Tensor) -> Tensor:
    return functional.silu(functional.conv2d(patches, layer.conv.weight, layer.conv.bias))
