"""The colours, glyphs and short names that tell parts apart."""
