"""Transformers in int8, for speed on a CPU."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

SMOOTHING = 0.6


class _Scaled(nn.Module):
    def __init__(self, linear: nn.Linear, scale: Tensor) -> None:
        super().__init__()
        linear.weight = nn.Parameter(linear.weight * scale)
        self.linear, self.scale = linear, scale

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.linear(inputs / self.scale)
        return outputs


@torch.no_grad()
def in_int8(model: nn.Module, calibrate: Callable[[], object]) -> nn.Module:
    """Quantize the dense layers of `model`, which `calibrate` runs once on typical input.

    A few huge activations would use up the whole range, so their scale moves into the weights first
    (SmoothQuant: Xiao and others 2023).
    """
    peaks: dict[nn.Module, Tensor] = {}

    def note_peaks(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peaks[layer] = inputs[0].flatten(0, -2).abs().amax(0).clamp(min=1)

    hooks = [each.register_forward_pre_hook(note_peaks) for each in model.modules() if isinstance(each, nn.Linear)]
    calibrate()
    for hook in hooks:
        hook.remove()
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, _Scaled(child, peaks[child] ** SMOOTHING))
    scheme = {nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    quantized: nn.Module = torch.ao.quantization.quantize_dynamic(model, scheme)  # type: ignore[no-untyped-call]
    return quantized
