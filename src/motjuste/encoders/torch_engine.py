"""The reference engine: any `transformers` model, in fp32, on any device."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer

from motjuste.encoders import hub
from motjuste.encoders.fingerprints import fingerprint, is_block_matrix
from motjuste.encoders.protocol import EncoderInfo, Encoding
from motjuste.encoders.subwords import (
    Subwords,
    check_length,
    equal_length_batches,
    mask_id_of,
    prepare,
    tokenize,
    tokenize_masked,
)
from motjuste.errors import MotjusteError, UsageError
from motjuste.jobs.cpus import after_fork
from motjuste.text.spans import Target

_STACKS = {"encoder": ("encoder",), "decoder": ("decoder",), "both": ("encoder", "decoder")}
_BATCH_TOKENS = 2048

after_fork(lambda: torch.set_num_threads(1))  # OpenMP would wait for its parent's threads


def load_pretrained(auto_class: Any, model: str, device: str, **options: Any) -> tuple[Any, Any]:
    """A model in evaluation mode and its tokenizer, from the cache if they are there."""
    hub.check_model(model)
    try:
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError) as error:
        raise UsageError(
            f"PyTorch cannot use the device {device!r} ({str(error).splitlines()[0]}). "
            "Use --device cpu, or install a build of PyTorch for your GPU."
        ) from error

    source = hub.pinned_folder(model)

    def attempt(offline: bool) -> tuple[Any, Any]:
        network, report = auto_class.from_pretrained(
            source,
            dtype=torch.float32,
            local_files_only=offline,
            output_loading_info=True,
            **options,
        )
        missing = sorted(key for key in report["missing_keys"] if "pooler" not in key)
        if missing:
            raise MotjusteError(
                f"{model!r} has no weights for {missing[0]} and {len(missing) - 1} more, which "
                f"{type(network).__name__} needs. Choose a model that was trained for this job."
            )
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, local_files_only=offline)
        if not tokenizer.is_fast or len(tokenizer) <= len(set(tokenizer.all_special_ids)):
            raise OSError("it has no tokenizer that gives character offsets")
        return network.to(device).eval(), tokenizer

    logging: Any = transformers.logging
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()  # unused heads are expected, and missing weights are checked
    try:
        try:
            logging.disable_progress_bar()
            return attempt(offline=True)
        except OSError:
            logging.enable_progress_bar()
            return attempt(offline=False)
    except MotjusteError:
        raise
    except Exception as error:  # those of the hub's HTTP library too, for a dropped download
        raise MotjusteError(
            f"Cannot load the model {model!r}: {str(error).partition(chr(10))[0]}. Check the name, "
            "and that its files are complete or huggingface.co can be reached."
        ) from error
    finally:
        logging.set_verbosity(verbosity)
        (logging.enable_progress_bar if bars else logging.disable_progress_bar)()


def max_tokens(network: Any) -> int:
    """A safe length. Some models spend two positions on padding, and XLNet states none."""
    stated = getattr(network.config, "max_position_embeddings", -1)
    return min(stated - 2, 512) if stated > 0 else 512


class TorchEncoder:
    """An `Encoder`. For an encoder-decoder, `model` may end in #encoder, #decoder or #both."""

    def __init__(self, model: str, device: str = "cpu") -> None:
        name, stack = hub.split_stack(model)
        if stack and stack not in _STACKS:
            raise UsageError(f"{model!r} must end in #encoder, #decoder or #both, if in any.")
        network, tokenizer = load_pretrained(transformers.AutoModel, name, device)
        if stack and not network.config.is_encoder_decoder:
            raise UsageError(f"{name!r} is no encoder-decoder. Leave out #{stack}.")
        stacks = _STACKS[stack or "both"] if network.config.is_encoder_decoder else ()
        self._adopt(model, network, tokenizer, stacks)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (hub.portable_name(self.info.name), str(self._network.device))

    def _adopt(self, model: str, network: Any, tokenizer: Any, stacks: tuple[str, ...]) -> None:
        self._network, self._stacks = network, stacks
        # A private copy, which no call through `transformers` reconfigures.
        self._tokenizer = prepare(Tokenizer.from_str(tokenizer.backend_tokenizer.to_str()))
        self.mask_id = mask_id_of(self._tokenizer)
        digest = fingerprint(
            weight[0].detach().cpu().numpy()
            for key, weight in self._network.named_parameters()
            if is_block_matrix(key, weight.shape)
        )
        # Not every config names its depth and width alike, so ask the model itself.
        probe = self._states(torch.from_numpy(tokenize(self._tokenizer, "a b").ids)[None])
        self.info = EncoderInfo(
            name=model,
            fingerprint="+".join([digest, *self._stacks]),
            depth=len(probe) - 1,
            width=probe[0].shape[-1],
            max_tokens=max_tokens(self._network),
            parts=max(len(self._stacks), 1),
        )

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        """See `Encoder`."""
        return [len(self._tokenizer.encode(text)) for text in texts]

    def encode(self, texts: Sequence[str], layers: Sequence[int]) -> list[Encoding]:
        """See `Encoder`."""
        return self._encoded([tokenize(self._tokenizer, text) for text in texts], layers)

    def encode_masked(self, targets: Sequence[Target], layers: Sequence[int]) -> list[Encoding]:
        """See `MaskingEncoder`."""
        masked = [tokenize_masked(self._tokenizer, target, self.mask_id) for target in targets]
        return self._encoded(masked, layers)

    def _encoded(self, tokenized: Sequence[Subwords], layers: Sequence[int]) -> list[Encoding]:
        encodings = {}
        for batch in equal_length_batches([len(text.ids) for text in tokenized], _BATCH_TOKENS):
            ids = torch.from_numpy(np.stack([tokenized[i].ids for i in batch]))
            check_length(ids.shape[1], self.info.max_tokens)
            hidden = self._states(ids)
            states = torch.stack([hidden[layer] for layer in layers], dim=2).cpu().numpy()
            for i, rows in zip(batch, states, strict=True):
                encodings[i] = Encoding(tokenized[i].offsets, rows)
        return [encodings[i] for i in range(len(tokenized))]

    @torch.inference_mode()
    def _states(self, ids: torch.Tensor) -> list[torch.Tensor]:
        """Every layer's (batch, tokens, width)."""
        network = self._network
        ids = ids.to(network.device)
        if not self._stacks:
            return list(network(input_ids=ids, output_hidden_states=True).hidden_states)
        if self._stacks == ("encoder",):
            return list(network.get_encoder()(ids, output_hidden_states=True).hidden_states)
        # The decoder reads the text after its start token, whose states are then dropped.
        start = getattr(network.config, "decoder_start_token_id", None)
        lead = ids[:, -1:] if start is None else torch.full_like(ids[:, :1], start)
        output = network(
            input_ids=ids,
            decoder_input_ids=torch.cat([lead, ids], dim=1),
            output_hidden_states=True,
            use_cache=False,
        )
        decoded = [states[:, 1:] for states in output.decoder_hidden_states]
        if self._stacks == ("decoder",):
            return decoded
        if len(decoded) != len(output.encoder_hidden_states):
            raise UsageError("The encoder and decoder differ in depth. Add #encoder or #decoder.")
        pairs = zip(output.encoder_hidden_states, decoded, strict=True)
        return [torch.cat(pair, dim=-1) for pair in pairs]
