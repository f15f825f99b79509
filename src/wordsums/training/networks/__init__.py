"""The encoders and decoders, and the networks that are made of them."""
