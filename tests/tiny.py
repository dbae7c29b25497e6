"""A small corpus, and tiny random models with real tokenizers trained on it."""

from itertools import product

import torch
import transformers
from tokenizers import (
    Tokenizer,
    decoders,
    models,
    normalizers,
    pre_tokenizers,
    processors,
    trainers,
)

SENTENCES = [
    f"{who} {did} {what} {when}."
    for who, did, what, when in product(
        ["The teacher", "Our neighbour", "A tired doctor"],
        ["bought", "purchased", "sold", "painted", "acquired"],
        ["a big house", "a large car", "an enormous boat", "two small chairs", "the huge table"],
        ["yesterday", "near the river bank", "with a loan from the bank"],
    )
] + ["They buy and purchase many things.", "She is buying cars, and he purchases houses."]

_SPECIAL = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
_BERT_LIKE = {
    "hidden_size": 32,
    "num_hidden_layers": 6,
    "num_attention_heads": 4,
    "intermediate_size": 64,
    "max_position_embeddings": 130,
    "initializer_range": 0.1,
    "pad_token_id": 1,
}
_BART_LIKE = {
    "d_model": 32,
    "encoder_layers": 6,
    "decoder_layers": 6,
    "encoder_attention_heads": 4,
    "decoder_attention_heads": 4,
    "encoder_ffn_dim": 64,
    "decoder_ffn_dim": 64,
    "init_std": 0.1,
}
_DEBERTA_V3 = {
    "relative_attention": True,
    "position_buckets": 16,
    "norm_rel_ebd": "layer_norm",
    "share_att_key": True,
    "pos_att_type": ["p2c", "c2p"],
    "position_biased_input": False,
}
ARCHITECTURES = {
    "bert": ("wordpiece", _BERT_LIKE),
    "mpnet": ("wordpiece", _BERT_LIKE),
    "electra": ("wordpiece", _BERT_LIKE | {"embedding_size": 16}),
    "roberta": ("bpe", _BERT_LIKE),
    "xlm-roberta": ("sentencepiece", _BERT_LIKE),
    "deberta-v2": ("sentencepiece", _BERT_LIKE | _DEBERTA_V3),
    "xlnet": ("sentencepiece", {"d_model": 32, "n_layer": 6, "n_head": 4, "d_inner": 64}),
    "bart": ("bpe", _BART_LIKE),
    "mbart": ("sentencepiece", _BART_LIKE),
    "gpt2": (
        "bpe",
        {"n_embd": 32, "n_layer": 6, "n_head": 4, "bos_token_id": 0, "eos_token_id": 2},
    ),
}


def train_tokenizer(kind):
    options = {"special_tokens": _SPECIAL, "show_progress": False}
    if kind == "wordpiece":
        tokenizer = Tokenizer(models.WordPiece(unk_token="<unk>"))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        tokenizer.decoder = decoders.WordPiece()
        trainer = trainers.WordPieceTrainer(vocab_size=130, **options)
    elif kind == "bpe":
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer.decoder = decoders.ByteLevel()
        alphabet = pre_tokenizers.ByteLevel.alphabet()
        trainer = trainers.BpeTrainer(vocab_size=340, initial_alphabet=alphabet, **options)
    else:
        tokenizer = Tokenizer(models.Unigram())
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
        tokenizer.decoder = decoders.Metaspace()
        trainer = trainers.UnigramTrainer(vocab_size=80, unk_token="<unk>", **options)
    tokenizer.train_from_iterator(SENTENCES, trainer)
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return tokenizer


def save_tiny_model(kind, folder, seed):
    splitter, options = ARCHITECTURES[kind]
    tokenizer = train_tokenizer(splitter)
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=tokenizer.get_vocab_size(), **options
    )
    torch.manual_seed(seed)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    names = dict(zip(["bos", "pad", "eos", "unk", "mask"], _SPECIAL, strict=True))
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, **{f"{name}_token": token for name, token in names.items()}
    ).save_pretrained(folder)
