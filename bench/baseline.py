"""The usual stack in plain transformers: DETR-R50 at its defaults, and DINOv2-small at 448."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

import torch
import transformers
from PIL import Image

DETR, DINO = "facebook/detr-resnet-50", "facebook/dinov2-small"
# The checkpoint names its ResNet's layers as timm does. This loads it into transformers' own.
RESNET_NAMES = {
    r"model\.conv1\.": "model.embedder.embedder.convolution.",
    r"model\.bn1\.": "model.embedder.embedder.normalization.",
    **{
        rf"layer{stage + 1}\.{block}\.{old}\.": f"encoder.stages.{stage}.layers.{block}.{new}."
        for stage, blocks in enumerate((3, 4, 6, 3))
        for block in range(blocks)
        for old, new in (
            *((f"conv{n + 1}", f"layer.{n}.convolution") for n in range(3)),
            *((f"bn{n + 1}", f"layer.{n}.normalization") for n in range(3)),
            (r"downsample\.0", "shortcut.convolution"),
            (r"downsample\.1", "shortcut.normalization"),
        )
    },
}


def usual_stack() -> Callable[[Path], int]:
    """A function that decodes a file, detects, describes, and counts the people that it found."""
    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    resnet = transformers.ResNetConfig.from_dict({"out_indices": [1, 2, 3, 4]})
    config = transformers.DetrConfig.from_pretrained(DETR, backbone_config=resnet)
    loaded: Any = transformers.DetrForObjectDetection.from_pretrained(
        DETR, config=config, key_mapping=RESNET_NAMES, output_loading_info=True
    )
    detr, loading = loaded
    assert not loading["missing_keys"], loading["missing_keys"]
    for_detr = transformers.DetrImageProcessorPil.from_pretrained(DETR)
    dino = transformers.Dinov2Model.from_pretrained(DINO)
    for_dino = transformers.BitImageProcessorPil.from_pretrained(DINO, do_center_crop=False)

    @torch.inference_mode()
    def analyse(file: Path) -> int:
        image = Image.open(file).convert("RGB")
        detected = detr(**for_detr(images=image, return_tensors="pt"))
        [found] = for_detr.post_process_object_detection(detected, target_sizes=[image.size[::-1]])
        width, height = (max(14, round(32 * side / max(image.size)) * 14) for side in image.size)
        dino(**for_dino(images=image, size={"height": height, "width": width}, return_tensors="pt"))
        return int((found["labels"] == detr.config.label2id["person"]).sum())

    return analyse
