"""Running an encoder, and keeping its vectors so that a text is encoded only once."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from loaders.records import UNDETERMINED, base_language
from termloom.editor.encoder import models
from termloom.editor.threads import in_threads
from termloom.errors import RequestError
from termloom.progress import stage

if TYPE_CHECKING:  # imported only when a text is new
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

_MAX_TOKENS = 128
_BATCH_TOKENS = 256  # small batches stay in the processor's cache
_WORTH_ANNOUNCING = 1000
_TEXTS_PER_COMMIT = 10_000


class EncoderChoice(NamedTuple):
    """What the user asked for: no encoder, a hub name or folder, or the language's default."""

    enabled: bool = True
    model: str | None = None

    def open(self, language: str, cache: Path) -> "Encoder | None":
        if not self.enabled:
            return None
        english = base_language(language) in ("en", UNDETERMINED)
        default = models.ENGLISH_MODEL if english else models.MULTILINGUAL_MODEL
        return Encoder(self.model or default, cache)


class Encoder:
    """Mean-pooled token vectors. `cache` is the folder where remembered vectors are kept."""

    def __init__(self, model: str, cache: Path) -> None:
        self.model = model
        self.cache = cache
        self.identity = models.model_identity(model)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """One unit row a text. A text's vector does not depend on the others."""
        # With no texts, the empty one tells the vectors' width.
        distinct = {text: row for row, text in enumerate(dict.fromkeys(texts or [""]))}
        tokens = [item.ids for item in self._tokenizer.encode_batch_fast(list(distinct))]
        batches = list(_batches(tokens))
        inputs = [np.array([tokens[row] for row in rows]) for rows in batches]
        pooled = np.concatenate(in_threads(partial(_pooled, self._session), inputs))
        vectors = pooled[np.argsort(np.concatenate(batches))]
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors[[distinct[text] for text in texts]]

    def remember(self, texts: Sequence[str]) -> np.ndarray:
        """Like `encode`, but a text is encoded only once, whichever run first meets it."""
        if not texts:
            return self.encode(texts)
        self.cache.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.cache / f"{self.identity}.sqlite", timeout=600)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
            known: dict[str, bytes] = {}
            for text in set(texts):
                known.update(
                    store.execute("SELECT text, vector FROM vectors WHERE text = ?", [text])
                )
            new = sorted(set(texts) - known.keys())
            slow = len(new) >= _WORTH_ANNOUNCING
            with stage(f"Encoding {len(new):,} texts, once") if slow else nullcontext():
                for start in range(0, len(new), _TEXTS_PER_COMMIT):
                    known |= self._add(store, new[start : start + _TEXTS_PER_COMMIT])
        joined = np.frombuffer(b"".join(known[text] for text in texts), np.float16)
        return joined.reshape(len(texts), -1).astype(np.float32)

    def _add(self, store: sqlite3.Connection, texts: list[str]) -> dict[str, bytes]:
        vectors = self.encode(texts).astype(np.float16)
        added = {text: vector.tobytes() for text, vector in zip(texts, vectors, strict=True)}
        with store:
            store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", added.items())
        return added

    @cached_property
    def _folder(self) -> Path:
        return models.model_folder(self.model)

    @cached_property
    def _tokenizer(self) -> "Tokenizer":
        from tokenizers import Tokenizer

        path = self._folder / models.TOKENIZER_FILE
        try:
            tokenizer = Tokenizer.from_file(str(path))
        except Exception as error:  # the library raises nothing narrower
            raise RequestError(f"The encoder's {path} cannot be read: {error}.") from error
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MAX_TOKENS)
        return tokenizer

    @cached_property
    def _session(self) -> "InferenceSession":
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # Threads that share a batch this small mostly wait for each other, so each takes its own.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        path = models.onnx_file(self._folder)
        try:
            return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # the library raises nothing narrower
            raise RequestError(f"The encoder's {path} is not a usable ONNX model.") from error


def _batches(tokens: list[list[int]]) -> Iterator[list[int]]:
    """The texts' rows, in groups of one length: no padding is computed, and none need be masked."""
    by_length = defaultdict(list)
    for row, ids in enumerate(tokens):
        by_length[len(ids)].append(row)
    for length, rows in by_length.items():
        size = max(1, _BATCH_TOKENS // length)
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def _pooled(session: "InferenceSession", ids: np.ndarray) -> np.ndarray:
    inputs = {
        "input_ids": ids,
        "attention_mask": np.ones_like(ids),
        "token_type_ids": np.zeros_like(ids),
    }
    output, *_ = session.run(None, {item.name: inputs[item.name] for item in session.get_inputs()})
    return output.mean(axis=1) if output.ndim == 3 else output
