"""Everything that needs torch: networks, recipes, the training loop and export."""

from wordsums.errors import require_extra

require_extra("train", "torch", "transformers", "safetensors", "onnx", "onnxscript", "matplotlib")
