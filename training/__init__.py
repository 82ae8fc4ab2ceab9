"""Trains the models that sencs ships. Needs the `train` extra."""
