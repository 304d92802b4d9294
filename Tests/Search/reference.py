"""Encodes texts and pictures with SigLIP's reference implementation, in the Python that has PyTorch.

The arguments are the folder of the model's settings, and its weights. It reads and prints JSON.
"""

import json
import sys
from pathlib import Path

import sentencepiece
import torch
from PIL import Image, ImageOps
from safetensors.torch import load_file
from transformers import SiglipConfig, SiglipImageProcessorPil, SiglipModel, SiglipTokenizer

folder, weights = sys.argv[1:]
pieces = sentencepiece.SentencePieceProcessor(str(Path(folder, "spiece.model")))
tokenizer = SiglipTokenizer.from_pretrained(folder)
processor = SiglipImageProcessorPil.from_pretrained(folder)
model = SiglipModel.from_pretrained(None, config=SiglipConfig.from_pretrained(folder), state_dict=load_file(weights))
torch.set_grad_enabled(False)
torch.set_num_threads(1)


def encode_text(text):
    length = tokenizer.model_max_length
    tokens = (pieces.encode(tokenizer.canonicalize_text(text))[: length - 1] + [pieces.eos_id()] * length)[:length]
    return {"tokens": tokens, "vector": model.get_text_features(torch.tensor([tokens])).pooler_output[0].tolist()}


def encode_picture(path):
    upright = ImageOps.exif_transpose(Image.open(path)).convert("RGB")
    return model.get_image_features(**processor(upright, return_tensors="pt")).pooler_output[0].tolist()


asked = json.load(sys.stdin)
texts = {text: encode_text(text) for text in asked["texts"]}
json.dump({"texts": texts, "pictures": {path: encode_picture(path) for path in asked["pictures"]}}, sys.stdout)
