"""An encoder's files: found in a folder or fetched from the model hub, and converted once."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from graph.server.downloads import cache_folder
from termloom.errors import RequestError
from termloom.progress import log
from termloom.workspace.cache import cached

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
TOKENIZER_FILE = "tokenizer.json"

_DEFAULT_MODELS = (ENGLISH_MODEL, MULTILINGUAL_MODEL)
_WEIGHT_FILES = ("config.json", "model.safetensors", TOKENIZER_FILE)
_GRAPH_FILES = ("onnx/model.onnx", TOKENIZER_FILE)
_ONNX_FILES = ("model.onnx", "onnx/model.onnx", "onnx/model_quantized.onnx")


def model_identity(model: str) -> str:
    """Tells this model's vectors from any other's. A folder's identity changes with its files."""
    identity = [model]
    if Path(model).is_dir():
        folder = Path(model).resolve()
        files = [folder / file for file in (*_ONNX_FILES, *_WEIGHT_FILES)]
        identity = [f"{f}:{f.stat().st_size}:{f.stat().st_mtime}" for f in files if f.exists()]
    return hashlib.sha256("\n".join(identity).encode()).hexdigest()[:16]


def model_folder(model: str) -> Path:
    """A folder with the model's tokenizer and its ONNX graph."""
    converted = cache_folder() / "encoders" / model_identity(model)
    if converted.is_dir():
        return converted
    source = Path(model) if Path(model).is_dir() else _download(model)
    if onnx_file(source) and model not in _DEFAULT_MODELS:
        return source
    if not all((source / file).exists() for file in _WEIGHT_FILES):
        raise RequestError(
            f"The encoder {model} needs tokenizer.json with either model.onnx,"
            " or config.json and model.safetensors."
        )
    return cached(converted, lambda target: _convert(source, target))


def onnx_file(folder: Path) -> Path | None:
    return next((folder / file for file in _ONNX_FILES if (folder / file).exists()), None)


def _convert(source: Path, target: Path) -> None:
    from safetensors import SafetensorError

    from termloom.editor.encoder.bert import convert

    try:
        convert(source, target / "model.onnx")
    except (ValueError, KeyError, TypeError, SafetensorError) as error:
        raise RequestError(f"The encoder in {source} cannot be read: {error}.") from error
    shutil.copyfile(source / TOKENIZER_FILE, target / TOKENIZER_FILE)


def _download(model: str) -> Path:
    """The folder of a hub model's files. One that is already here needs no network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    layouts = [_WEIGHT_FILES] if model in _DEFAULT_MODELS else [_GRAPH_FILES, _WEIGHT_FILES]
    for files in layouts:
        with suppress(ValueError):  # not a possible name on the hub
            kept = {file: try_to_load_from_cache(model, file) for file in files}
            if all(isinstance(path, str) for path in kept.values()):
                return Path(str(kept[TOKENIZER_FILE])).parent
    log.info("Fetching the sentence encoder %s, once.", model)
    for files in layouts:
        try:
            fetched = {file: hf_hub_download(model, file) for file in files}
            return Path(fetched[TOKENIZER_FILE]).parent
        except Exception as error:  # the hub's client lets its HTTP library's errors through
            cause = type(error).__name__
    raise RequestError(
        f"The encoder {model} is not a folder and could not be fetched from the model hub"
        f" ({cause}): give --encoder FOLDER, or work with --no-encoder."
    )
