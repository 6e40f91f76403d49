"""The sentence encoder: texts to unit vectors, by a small transformer under ONNX Runtime."""

from termloom.editor.encoder.encoding import Encoder, EncoderChoice
from termloom.editor.encoder.models import ENGLISH_MODEL, MULTILINGUAL_MODEL

__all__ = ["ENGLISH_MODEL", "MULTILINGUAL_MODEL", "Encoder", "EncoderChoice"]
