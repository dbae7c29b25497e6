"""English: its closed classes, sounds, forms and agreement."""
