"""Products with a fixed matrix in 8 bits, forward and backward. With AVX2 alone they are twice as fast as float32."""

from typing import Any

import numpy as np
import onnxruntime
import torch
from onnx import numpy_helper, parser
from torch import Tensor

from wordsums.training.export.quantising import MULTIPLIED_LEVELS, quantise

_GRAPH = """
<ir_version: 9, opset_import: ["": 18, "com.microsoft": 1]>
product (float[token, width] inputs) => (float[token, other_width] outputs)
<int64[1] across = {1}, float one = {1}, float levels = {127}, float least = {1e-30}, uint8 zero = {128}>
{
    scaled = Mul(inputs, before)
    highest = ReduceMax(scaled, across)
    lowest = ReduceMin(scaled, across)
    depth = Neg(lowest)
    peak = Max(highest, depth, least)
    step = Div(peak, levels)
    steps = Div(scaled, step)
    rounded = QuantizeLinear(steps, one, zero)
    product = com.microsoft.MatMulIntegerToFloat(rounded, matrix, one, after, zero)
    outputs = Mul(product, step)
}
"""


class _Kernel:
    """`(inputs * before) @ matrix * after`. Each token is rounded on a scale of its own, as gradients vary widely."""

    def __init__(self, before: Tensor, matrix: Tensor, after: Tensor) -> None:
        model = parser.parse_model(_GRAPH)
        for name, tensor in {"before": before, "matrix": matrix, "after": after}.items():
            model.graph.initializer.append(numpy_helper.from_array(np.ascontiguousarray(tensor), name))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # each of many kernels would hoard memory
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])

    def __call__(self, inputs: Tensor) -> Tensor:
        (outputs,) = self._session.run(None, {"inputs": inputs.detach().contiguous().numpy()})
        return torch.from_numpy(outputs)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, forward: _Kernel, backward: _Kernel) -> Tensor:
        context.kernel = backward
        return forward(inputs)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None]:
        return context.kernel(gradient), None, None


class Int8Matrix:
    """A linear layer's weight, rounded as for export: the inputs are multiplied by `input_scale` first."""

    def __init__(self, weight: Tensor, input_scale: Tensor) -> None:
        self._input_scale = input_scale
        self._values, self._scale = quantise(weight / input_scale, MULTIPLIED_LEVELS)
        self._forward = _Kernel(input_scale, self._values.T, self._scale)
        self._backward = _Kernel(self._scale, self._values, input_scale)

    @property
    def weight(self) -> Tensor:
        """The rounded weight in float32."""
        return self._values * self._scale[:, None] * self._input_scale

    def __call__(self, inputs: Tensor) -> Tensor:
        """`inputs @ weight.T` for inputs (token, width), with a gradient for the inputs."""
        outputs: Tensor = _Product.apply(inputs, self._forward, self._backward)  # type: ignore[no-untyped-call]
        return outputs
