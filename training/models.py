"""The networks. They are nothing but convolutions, so that any OpenCV since 4.6 runs them."""

from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn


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
            layer(48, 64, 2), layer(64, 96, padding=0), layer(96, 96, padding=0), map_head(96, 10)
        )

    def forward(self, close_ups: Tensor) -> tuple[Tensor, Tensor]:
        features = self.near(close_ups)
        features = features + self.middle(features)
        features = features + self.far(features)
        return self.answer(features), self.pips(features)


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
