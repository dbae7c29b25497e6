"""The baselines' models, on PyTorch."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
import transformers

from motjuste.encoders.masked import Corruption
from motjuste.encoders.subwords import covering, tokenize
from motjuste.encoders.torch_engine import TorchEncoder, load_pretrained, max_tokens
from motjuste.errors import MotjusteError
from motjuste.maths.arrays import Array
from motjuste.text.spans import Target
from motjuste.text.windows import REACH, window_around

_DROPOUT = 0.3


class TorchMaskedModel(TorchEncoder):
    """A `MaskedModel`."""

    def __init__(self, model: str, device: str = "cpu") -> None:
        self._predictor, tokenizer = load_pretrained(
            transformers.AutoModelForMaskedLM, model, device, attn_implementation="eager"
        )
        if self._predictor.config.is_encoder_decoder or tokenizer.mask_token_id is None:
            raise MotjusteError(f"{model!r} is no masked language model. Choose one like BERT.")
        self._mask = tokenizer.mask_token_id
        self._adopt(model, self._predictor.base_model, tokenizer, ())

    @cached_property
    def words(self) -> Sequence[str]:
        """See `MaskedModel`. A whole word is one that decodes with a space before it."""
        first = self._tokenizer.encode("a", add_special_tokens=False).ids
        pairs = [[*first, token] for token in range(self._tokenizer.get_vocab_size())]
        tails = (text.partition(" ")[2] for text in self._tokenizer.decode_batch(pairs))
        return [tail if tail.isalpha() else "" for tail in tails]

    def first_token(self, window: Target) -> int:
        """See `MaskedModel`."""
        subwords = tokenize(self._tokenizer, window.text)
        return int(subwords.ids[covering(subwords.offsets, window.span)[:1]].sum())

    @torch.inference_mode()
    def log_probabilities(self, window: Target, corruption: Corruption) -> Array:
        """See `MaskedModel`."""
        ids, types, target = self._tokens(window, twice=corruption == "concat")
        if corruption in ("masked", "concat"):
            ids[target[0]] = self._mask
            ids, types = np.delete(ids, target[1:]), np.delete(types, target[1:])
        device = self._predictor.device
        embedded = self._predictor.get_input_embeddings()(torch.tensor(ids[None], device=device))
        if corruption == "dropout":
            # A fixed seed: the same text always gives the same answer.
            keep = np.random.default_rng(0).random((len(target), embedded.shape[-1])) >= _DROPOUT
            embedded[0, target] *= torch.tensor(keep / (1 - _DROPOUT)).to(embedded)
        inputs = {"inputs_embeds": embedded}
        if getattr(self._predictor.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = torch.tensor(types[None], device=device)
        logits = self._predictor(**inputs).logits[0, target[0]]
        return np.asarray(torch.log_softmax(logits.double(), dim=0).cpu().numpy())

    @torch.inference_mode()
    def attention_to(self, window: Target) -> Array:
        """See `MaskedModel`."""
        ids, _, target = self._tokens(window, twice=False)
        tokens = torch.tensor(ids[None], device=self._network.device)
        attention = torch.cat(self._network(input_ids=tokens, output_attentions=True).attentions)
        return np.asarray(attention[..., target].sum(dim=-1).mean(dim=(0, 1)).cpu().numpy())

    def _tokens(self, window: Target, twice: bool) -> tuple[Array, Array, Array]:
        """Ids, segment ids and the target's positions; with `twice`, in the second of a pair."""
        reach = REACH
        encoded = self._tokenizer.encode(window.text, window.text if twice else None)
        while len(encoded) > self.info.max_tokens and reach:
            reach = reach * 2 // 3
            window = window_around(window, reach)
            encoded = self._tokenizer.encode(window.text, window.text if twice else None)
        in_text = np.array([sequence == int(twice) for sequence in encoded.sequence_ids])
        target = covering(np.array(encoded.offsets) * in_text[:, None], window.span)
        return np.array(encoded.ids), np.array(encoded.type_ids), target


class TorchEntailmentModel:
    """An `EntailmentModel`."""

    def __init__(self, model: str, device: str = "cpu") -> None:
        self._network, self._tokenizer = load_pretrained(
            transformers.AutoModelForSequenceClassification, model, device
        )
        labels = {name.lower(): label for label, name in self._network.config.id2label.items()}
        if "entailment" not in labels:
            raise MotjusteError(
                f"{model!r} has the labels {sorted(labels)}, and none is entailment. "
                "Choose an NLI model, such as facebook/bart-large-mnli."
            )
        self._label = labels["entailment"]

    @torch.inference_mode()
    def entailment(self, premise: str, hypotheses: Sequence[str]) -> Array:
        """See `EntailmentModel`."""
        chances: list[float] = []
        for first in range(0, len(hypotheses), 16):
            batch = list(hypotheses[first : first + 16])
            inputs = self._tokenizer(
                [premise] * len(batch),
                batch,
                padding=True,
                truncation=True,
                max_length=max_tokens(self._network),
                split_special_tokens=True,
                return_tensors="pt",
            )
            logits = self._network(**inputs.to(self._network.device)).logits
            chances += torch.softmax(logits, dim=-1)[:, self._label].tolist()
        return np.array(chances)
