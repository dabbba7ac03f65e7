"""The networks. They are nothing but convolutions, so that any OpenCV since 4.6 runs them."""

from contextlib import ExitStack
from copy import deepcopy
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

FILTER_NORM = 2  # About where training leaves it, which sets how far a step moves a filter.


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, **options: int) -> nn.Module:
    options.setdefault("padding", kernel // 2 * options.get("dilation", 1))
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, bias=False, **options)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def map_head(inputs: int, outputs: int) -> nn.Module:
    head = nn.Conv2d(inputs, outputs, 1)
    nn.init.zeros_(head.weight)
    return head


class FinderNet(nn.Module):
    outputs = ("maps",)

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            layer(3, 16, 2), layer(16, 24, 2), layer(24, 24), layer(24, 48, 2), layer(48, 48)
        )
        self.far = nn.Sequential(layer(48, 32, dilation=2), layer(32, 48))
        self.head = map_head(48, 8)
        nn.init.constant_(self.head.bias[:4], -3.5)

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near(pictures)
        return self.head(near + self.far(near))


class CounterNet(nn.Module):
    outputs = ("answer", "pips")

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(layer(3, 24, 2, 5), layer(24, 24), layer(24, 48, 2))
        self.middle = nn.Sequential(layer(48, 48), layer(48, 48))
        self.far = nn.Sequential(layer(48, 48, dilation=2), layer(48, 48))
        self.pips = map_head(48, 16)
        nn.init.constant_(self.pips.bias, -4)
        self.answer = nn.Sequential(
            layer(48, 64, 2), layer(64, 96, padding=0), layer(96, 96, padding=0), map_head(96, 11)
        )

    def forward(self, close_ups: Tensor) -> tuple[Tensor, Tensor]:
        features = self.near(close_ups)
        features = features + self.middle(features)
        features = features + self.far(features)
        return self.answer(features), self.pips(features)


def resume(net: nn.Module, path: Path, sample: Tensor) -> None:
    """Take up exported weights. Export folded each normalisation into the filters before it, so
    this measures on a sample what there is to normalise, and unfolds it."""
    graph = onnx.load(path).graph
    arrays = {array.name: torch.tensor(to_array(array)) for array in graph.initializer}
    saved = iter(node.input[1:] for node in graph.node if node.op_type == "Conv")
    pending: list[Tensor] = []

    def load(convolution: nn.Conv2d, _: object) -> None:
        weight, bias = (arrays[name] for name in next(saved))
        if convolution.bias is None:
            scale = weight.flatten(1).norm(dim=1).clamp(min=1e-6) / FILTER_NORM
            convolution.weight.copy_(weight / scale[:, None, None, None])
            pending[:] = scale, bias
        else:  # A head may have gained outputs since.
            convolution.weight[: len(bias)], convolution.bias[: len(bias)] = weight, bias

    def unfold(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        (scale, bias), (variance, mean) = pending, torch.var_mean(inputs[0], (0, 2, 3))
        norm.weight.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.copy_(scale * mean + bias)

    with torch.no_grad(), ExitStack() as hooks:
        for module in net.modules():
            if isinstance(module, nn.Conv2d):
                hooks.enter_context(module.register_forward_pre_hook(load))
            elif isinstance(module, nn.BatchNorm2d):
                hooks.enter_context(module.register_forward_pre_hook(unfold))
        net(sample)


def export(net: FinderNet | CounterNet, side: int, path: Path) -> None:
    any_size = {2: "height", 3: "width"}
    torch.onnx.export(
        deepcopy(net).eval().to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 3, side, side),),
        path,
        input_names=["picture"],
        output_names=list(net.outputs),
        dynamic_axes={"picture": any_size} if isinstance(net, FinderNet) else None,
        opset_version=11,
        dynamo=False,
    )
